"""What each field of a `Spec` holds. The file reader, the builder and the protocol follow this."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from studies.definition.kinds import Kinds
from studies.definition.spec import Spec

type Place = tuple[str | int, ...]
"""Field names and positions, from the top of a design."""

_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_NUMBER = re.compile(r"[-+]?((0|[1-9][0-9]{0,17})(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


@dataclass(frozen=True)
class Shape:
    """A union sets several of these at once."""

    types: frozenset[type] = frozenset()
    choices: tuple[Any, ...] = ()
    spec: type[Spec] | None = None
    kinds: Kinds[Any] | None = None
    item: "Shape | None" = None
    entry: "tuple[Shape, Shape] | None" = None
    """The keys and values of a mapping."""
    is_optional: bool = False
    is_prose: bool = False

    def class_of(self, kind: object) -> type[Spec] | None:
        return self.kinds.by_name.get(str(kind)) if self.kinds else self.spec

    def read(self, text: str) -> Any:
        """Text stays text wherever only text is allowed, so `no` and `1.10` can be labels."""
        for choice in self.choices:
            if str(choice).casefold() == text.casefold():
                return choice
        if bool in self.types and text.casefold() in ("true", "false"):
            return text.casefold() == "true"
        if self.types & {int, float} and _WHOLE.fullmatch(text):
            return int(text)
        if float in self.types and _NUMBER.fullmatch(text) and math.isfinite(float(text)):
            return float(text)
        return text


@cache
def fields_of(spec: type[Spec]) -> dict[str, tuple[FieldInfo, Shape]]:
    spec.model_rebuild()
    return {
        name: (info, _marked(_shape(info.annotation), [info, *info.metadata]))
        for name, info in spec.model_fields.items()
    }


def extra(info: FieldInfo, key: str) -> Any:
    return info.json_schema_extra.get(key) if isinstance(info.json_schema_extra, dict) else None


def parts_of(part: Spec, place: Place = ()) -> Iterator[tuple[Place, Spec]]:
    """The part itself, and every `Spec` inside it, in order."""
    yield place, part
    for name in type(part).model_fields:
        value = getattr(part, name)
        if isinstance(value, Spec):
            yield from parts_of(value, (*place, name))
        elif isinstance(value, tuple):
            for index, item in enumerate(value):
                if isinstance(item, Spec):
                    yield from parts_of(item, (*place, name, index))


def _marked(shape: Shape, marks: list[Any]) -> Shape:
    for mark in marks:
        if isinstance(mark, FieldInfo) and extra(mark, "format") == "markdown":
            shape = replace(shape, is_prose=True)
        if isinstance(family := getattr(getattr(mark, "func", None), "__self__", None), Kinds):
            shape = replace(shape, kinds=family)
    return shape


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if isinstance(annotation, TypeAliasType):
        return _shape(annotation.__value__)
    if origin is Annotated:
        return _marked(_shape(arguments[0]), list(arguments[1:]))
    if origin in (Union, UnionType):
        shapes = [_shape(argument) for argument in arguments]
        merged: dict[str, Any] = {k: v for shape in shapes for k, v in vars(shape).items() if v}
        merged["types"] = frozenset().union(*(shape.types for shape in shapes))
        return Shape(**merged)
    if origin is Literal:
        return Shape(choices=arguments)
    if origin in (tuple, list):
        return Shape(item=_shape(arguments[0]))
    if origin is dict:
        return Shape(entry=(_shape(arguments[0]), _shape(arguments[1])))
    if annotation is NoneType:
        return Shape(is_optional=True)
    if isinstance(annotation, type) and issubclass(annotation, Spec):
        return Shape(spec=annotation)
    return Shape(types=frozenset({annotation}))
