from collections.abc import Sequence
from random import Random
from typing import Any, Literal

from django.http import QueryDict
from pydantic import Field

from foundation.messages import InputError, _
from studies import prose
from studies.definition.variables import Values, Variable
from studies.questions.likert import Rating
from studies.questions.options import Listing, Option, Rows


class Matrix(Listing, Rating):
    kind_title = _("Matrix")
    kind_description = _("Several statements, each rated on the same scale.")

    kind: Literal["matrix"] = "matrix"
    rows: Rows = Field(min_length=1, max_length=100, title=_("Statements"))

    @property
    def parts(self) -> Sequence[Option]:
        return self.rows

    def variables(self) -> Sequence[Variable]:
        return [self.variable(self.name_of(row), self.label_of(row)) for row in self.rows]

    def require(self, values: Values) -> None:
        super().require(values)
        if empty := [row for row in self.rows if values[self.name_of(row)] is None]:
            rows = "; ".join(prose.plain(row.label) for row in empty)
            raise InputError(_("Answer every row. Still empty: %(rows)s"), rows=rows)

    def context(self, data: QueryDict, shuffler: Random | None) -> dict[str, Any]:
        return super().context(data, shuffler) | {"rows": self.inputs(data, shuffler)}
