"""A study as one YAML file. docs/study-file.md describes the format."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import yaml
from pydantic import ValidationError

from foundation.messages import InputError, _
from foundation.tables.text import check_size, decode, excerpt, storable
from studies.checking import problems
from studies.definition.design import Design
from studies.definition.faults import Problem, problems_in
from studies.definition.shapes import Place, Shape, fields_of
from studies.definition.spec import Spec

MOST_DEPTH = 20
MOST_VALUES = 200_000
MOST_CHARACTERS = 4_000_000
"""Of the design, with aliases written out. Pictures and video do not count."""

_TEXT = Shape()


class FaultyFile(InputError):
    def __init__(self, problem: Problem, line: int) -> None:
        super().__init__(problem.cause.template, line=line, **problem.cause.values)
        self.where = problem.where

    def render(self, translate: Any = str) -> str:
        cause = Problem((), self.cause, self.where).render(translate)
        return str(translate(_("Line %(line)s: %(cause)s")) % {"line": self.line, "cause": cause})


@dataclass(frozen=True)
class StudyFile:
    design: Design
    media: Any
    lines: dict[Place, int]

    def check(self) -> None:
        """Refuse a design whose parts do not fit together."""
        for problem in problems(self.design):
            raise _at_its_line(problem, self.lines)


def read_design(data: bytes) -> Design:
    """Each part is valid. Whether they fit together is for `checking.problems` to say."""
    return read_study_file(data).design


def read_study_file(data: bytes) -> StudyFile:
    check_size(len(data))
    root = _compose(decode(data))
    if not isinstance(root, yaml.MappingNode):
        raise InputError(_("This is not a study file. One starts with a line such as “title: …”."))
    reader = _Reader()
    given = reader.read(root, Shape(spec=Design), ())
    media = given.pop("media", None)
    try:
        return StudyFile(Design.model_validate(given), media, reader.lines)
    except ValidationError as error:
        raise _at_its_line(problems_in(error, given)[0], reader.lines) from None


def write_design(design: Design, media: Any = None) -> str:
    data = {"format": design.format} | _without_defaults(design, design.model_dump(mode="json"))
    if media:
        data["media"] = media
    return yaml.dump(data, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=100)


def _at_its_line(problem: Problem, lines: dict[Place, int]) -> FaultyFile:
    place = problem.place
    while place and place not in lines:
        place = place[:-1]
    return FaultyFile(problem, lines.get(place, 1))


def _compose(text: str) -> Any:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        # Composing recurses, so the limits are checked first, on the stream of events.
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            line = event.start_mark.line + 1 if event.start_mark else 1
            if depth > MOST_DEPTH or count > 2 * MOST_VALUES:
                raise _too_much(line)
            if isinstance(event, yaml.ScalarEvent):
                storable(event.value, line)
        return yaml.compose(text, loader)
    except yaml.MarkedYAMLError as error:
        raise InputError(
            _(
                "This cannot be read as YAML (%(why)s). Indent with spaces, not tabs, and put "
                "text that has a colon or starts with a bracket in quotation marks."
            ),
            line=error.problem_mark.line + 1 if error.problem_mark else None,
            why=error.problem,
        ) from None
    except yaml.reader.ReaderError as error:
        raise InputError(
            _("There is a hidden control character here. Delete it."),
            line=text.count("\n", 0, max(text.find(chr(error.character)), 0)) + 1,
        ) from None


def _too_much(line: int) -> InputError:
    return InputError(_("The file is too long or too deeply nested for a study."), line=line)


def _keyword(node: Any) -> str:
    """`Show if` is `show_if`."""
    return "_".join(node.value.lower().split()) if isinstance(node, yaml.ScalarNode) else ""


class _Reader:
    """From YAML's nodes to plain values. The field, not the spelling, decides a value's type."""

    def __init__(self) -> None:
        self.lines: dict[Place, int] = {}
        self.values = self.characters = self.all_characters = 0

    def read(self, node: Any, shape: Shape, place: Place) -> Any:
        line = self.lines.setdefault(place, node.start_mark.line + 1)
        self.values += 1
        if isinstance(node, yaml.ScalarNode):
            self.all_characters += len(node.value)
            self.characters += 0 if place[:1] == ("media",) else len(node.value)
            check_size(self.all_characters)
        if self.values > MOST_VALUES or self.characters > MOST_CHARACTERS or place[MOST_DEPTH:]:
            raise _too_much(line)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, shape, place)
        if isinstance(node, yaml.SequenceNode):
            item = shape.item or _TEXT
            return [self.read(each, item, (*place, n)) for n, each in enumerate(node.value)]
        if not node.style and shape.is_optional and node.value in ("", "~", "null"):
            return None
        return node.value if node.style and str in shape.types else shape.read(node.value)

    def _mapping(self, node: Any, shape: Shape, place: Place) -> dict[Any, Any]:
        kind = next((_keyword(value) for key, value in node.value if _keyword(key) == "kind"), "")
        spec = shape.class_of(kind)
        fields = fields_of(spec) if spec else {}
        keys, values = shape.entry or (_TEXT, _TEXT)
        found: dict[Any, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(
                    _("Put text that starts with a bracket in quotation marks."), line=line
                )
            name = _keyword(key) if shape.spec else keys.read(key.value)
            if name in found:
                raise InputError(_("“%(name)s” is given twice."), line=line, name=excerpt(name))
            is_media = not place and name == "media"
            if spec and name not in fields and not is_media:
                raise InputError(
                    _("There is no setting “%(name)s” here. Did you mean one of: %(known)s?"),
                    line=line,
                    name=excerpt(name),
                    known=", ".join(get_close_matches(name[:40], fields) or fields),
                )
            self.lines[(*place, name)] = line
            if spec and value.value == "" and not value.style:
                continue  # A setting left empty keeps its default.
            inner = fields[name][1] if name in fields else values
            is_kind = shape.kinds and name == "kind"
            found[name] = kind if is_kind else self.read(value, inner, (*place, name))
        return found


def _without_defaults(value: Any, dumped: Any) -> Any:
    if isinstance(value, tuple):
        return [_without_defaults(*pair) for pair in zip(value, dumped, strict=True)]
    if not isinstance(value, Spec) or not isinstance(dumped, dict):
        return dumped
    return {
        name: _without_defaults(getattr(value, name), dumped[name])
        for name, info in type(value).model_fields.items()
        if name == "kind" or getattr(value, name) != info.get_default(call_default_factory=True)
    }


class _Writer(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text else None
        if Shape(types=frozenset({bool, float})).read(text) != text:
            style = "'"
        if any(unusual in text for unusual in "\x85\u2028\u2029"):
            style = '"'  # YAML takes these for line ends unless they are escaped.
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Writer.add_representer(str, _Writer.represent_text)
