"""From what was typed to plain values. Anything invalid stays as typed, for pydantic to refuse."""

from copy import deepcopy
from typing import Any

from annotated_types import MinLen
from django.core.exceptions import BadRequest
from django.http import QueryDict

from studies.definition.rules import Rule
from studies.definition.shapes import Shape, fields_of, parts_of
from studies.definition.spec import Spec
from studies.definition.variables import Variable
from studies.naming import suggest, unused

MOST_ROWS = 1000
ANY_OF = " | "
"""Between the values of a rule."""


def read_part(post: QueryDict, shape: Shape, prefix: str = "") -> dict[str, Any]:
    spec = shape.class_of(post.get(f"{prefix}kind"))
    if spec is None:
        raise BadRequest
    part: dict[str, Any] = {}
    for name, (info, inner) in fields_of(spec).items():
        key = prefix + name
        if key not in post:
            continue
        text = str(post[key]).replace("\r\n", "\n").replace("\0", "")
        if inner.item and inner.item.spec:
            if not text.isdecimal() or len(text) > 4 or int(text) > MOST_ROWS:
                raise BadRequest
            part[name] = [read_part(post, inner.item, f"{key}.{n}.") for n in range(int(text))]
            more = post.get(f"{key}.more", "").replace("\0", "").split("\n")
            part[name] += [{"label": line.strip()} for line in more[:MOST_ROWS] if line.strip()]
        elif inner.spec:
            part[name] = read_part(post, inner, f"{key}.")
        elif inner.types == {bool} and not inner.item:
            part[name] = text == "on"  # The box follows a hidden field of the same name.
        elif inner.item and not inner.types:
            lines = "\n".join(post.getlist(key)).replace("\0", "").split("\n")
            part[name] = [inner.item.read(line.strip()) for line in lines if line.strip()]
        elif inner.entry:
            part[name] = _mapping(text, *inner.entry)
        elif inner.item and ANY_OF in text:
            part[name] = [inner.item.read(each.strip()) for each in text.split(ANY_OF)]
        elif text.strip():
            part[name] = text if inner.types == {str} else inner.read(text.strip())
        elif inner.is_optional:
            part[name] = None
        elif inner.types == {str} and not info.is_required():
            part[name] = ""
    return part


def _mapping(text: str, keys: Shape, values: Shape) -> dict[Any, Any] | str:
    pairs = [line.partition(":") for line in text.split("\n") if line.strip()]
    found = {keys.read(key.strip()): values.read(value.strip()) for key, _colon, value in pairs}
    return (
        found if all(colon for _key, colon, _value in pairs) and len(found) == len(pairs) else text
    )


def is_a_label(shape: Shape) -> bool:
    """Of parts, such as options, that need only a label: many can be typed at once."""
    fields = fields_of(shape.spec or Spec)
    return "label" in fields and all(
        name in ("label", "name") or not info.is_required() for name, (info, _) in fields.items()
    )


def blank(shape: Shape, kind: str = "") -> dict[str, Any]:
    """A new part, with as many empty rows as each of its lists needs."""
    spec = shape.class_of(kind)
    if spec is None:
        raise BadRequest
    part: dict[str, Any] = {"kind": kind} if shape.kinds else {}
    for name, (info, inner) in fields_of(spec).items():
        row = inner.item
        if row and row.spec and not row.kinds and info.is_required() and not is_a_label(row):
            least = next((m.min_length for m in info.metadata if isinstance(m, MinLen)), 1)
            part[name] = [blank(row) for _row in range(least)]
    return part


def rearrange(part: dict[str, Any], shape: Shape, post: QueryDict) -> str:
    """Do what a button such as `copy questions.2` says. Returns the key of the row to show."""
    verb, _space, key = str(post["do"]).partition(" ")
    path = key.split(".")
    try:
        index = 0 if verb == "add" else int(path.pop())
        rows: Any = part
        for step in path:
            if step.isdecimal():
                rows, shape = rows[int(step)], shape.item or Shape()
            else:
                shape = fields_of(shape.class_of(rows.get("kind")) or Spec)[step][1]
                rows = rows[step]
        if not shape.item or not shape.item.spec:
            raise BadRequest
        if verb == "add":
            index = len(rows)
            rows.append(blank(shape.item, post.get(f"{key}.new", "")))
        elif verb == "copy":
            rows.insert(index + 1, {k: v for k, v in deepcopy(rows[index]).items() if k != "name"})
            index += 1
        elif verb == "remove":
            del rows[index]
            return ".".join(path)
        else:
            row, index = rows.pop(index), max(index + (-1 if verb == "up" else 1), 0)
            rows.insert(index, row)
    except (LookupError, ValueError, TypeError, AttributeError):
        raise BadRequest from None
    return ".".join([*path, str(min(index, len(rows) - 1))])


def named(part: dict[str, Any], shape: Shape, taken: set[str], fallback: str) -> dict[str, Any]:
    """With a short name wherever one was left empty. A question's is new to the study."""
    fields = fields_of(shape.class_of(part.get("kind")) or Spec)
    part = dict(part)
    if "name" in fields and fields["name"][0].is_required() and not part.get("name"):
        words = next((part[key] for key in ("label", "title", "text") if part.get(key)), "")
        if "title" in fields and not part.get("title"):
            words = ""  # A page's whole text makes a poor name.
        part["name"] = suggest(str(words), part.get("kind", fallback), taken)
    taken.add(part.get("name", ""))
    for name, (_info, inner) in fields.items():
        if inner.item and inner.item.spec and name in part:
            among = taken if "text" in inner.item.spec.model_fields else set()
            among.update(row.get("name", "") for row in part[name])
            part[name] = [named(row, inner.item, among, "item") for row in part[name]]
    return part


def with_stored_values(part: Any, variables: dict[str, Variable]) -> Any:
    """A rule may be typed with an answer's label, such as “Yes”, in place of its stored value."""
    if isinstance(part, list):
        return [with_stored_values(each, variables) for each in part]
    if not isinstance(part, dict):
        return part
    if part.keys() == Rule.model_fields.keys() and (variable := variables.get(part["variable"])):
        levels: dict[Any, str] = {True: "yes", False: "no"} if variable.kind == "boolean" else {}
        levels |= variable.levels
        stored = {label.casefold(): value for value, label in levels.items() if label}
        stored |= {str(value).casefold(): value for value in levels}
        given = part["value"]
        if isinstance(given, list):
            return part | {"value": [stored.get(str(each).casefold(), each) for each in given]}
        return part if given is None else part | {"value": stored.get(str(given).casefold(), given)}
    return {name: with_stored_values(value, variables) for name, value in part.items()}


def copy_of(part: Spec, taken: set[str]) -> dict[str, Any]:
    """With new names for itself and its questions, which its own rules follow."""
    data = part.model_dump(mode="json")
    renamed: dict[str, str] = {}
    for place, inner in parts_of(part):
        target: Any = data
        for key in place:
            target = target[key]
        if "name" in target and (not place or "text" in target):
            renamed[target["name"]] = unused(target["name"], taken | set(renamed.values()))
            target["name"] = renamed[target["name"]]
        if isinstance(inner, Rule) and place[:1] != ("show_if",):
            target["variable"] = renamed.get(inner.variable, inner.variable)
    return data
