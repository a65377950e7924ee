"""Families of variants, such as steps and questions, in which adding one is adding a file."""

import pkgutil
from functools import cached_property
from importlib import import_module
from typing import Any

from foundation.messages import InputError, _
from studies.definition.spec import Spec


class Kinds[T: Spec]:
    """Every class in a package that extends `base` and gives `kind` a default."""

    def __init__(self, base: type[T], package: str) -> None:
        self.base, self.package = base, package

    @cached_property
    def by_name(self) -> dict[str, type[T]]:
        found = {}
        for entry in pkgutil.iter_modules(import_module(self.package).__path__):
            for value in vars(import_module(f"{self.package}.{entry.name}")).values():
                is_variant = isinstance(value, type) and issubclass(value, self.base)
                if is_variant and not value.model_fields["kind"].is_required():
                    found[value.model_fields["kind"].default] = value
        return found

    def read(self, given: Any) -> T:
        if isinstance(given, self.base):
            return given
        kind = given.get("kind") if isinstance(given, dict) else None
        if not isinstance(kind, str) or kind not in self.by_name:
            raise InputError(
                _("“kind” must be one of: %(kinds)s."), kinds=", ".join(sorted(self.by_name))
            )
        return self.by_name[kind].model_validate(given)
