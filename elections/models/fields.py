"""Columns for values that must come back exactly as they went in."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    Base = models.Field[Any, Any]
else:
    Base = models.Field


class MoneyField(Base):
    """A `Fraction`, kept as text: SQLite would turn a decimal column into a float."""

    def get_internal_type(self) -> str:
        return "TextField"

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else Fraction(value)

    def from_db_value(self, value: str | None, *_context: object) -> Fraction | None:
        return self.to_python(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(Fraction(value))
