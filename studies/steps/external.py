"""Out to another survey tool, and back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.http import QueryDict
from django.urls import reverse
from django.utils.crypto import salted_hmac
from pydantic import Field, StringConstraints, field_validator

from foundation.links import absolute
from foundation.messages import InputError, _
from studies.definition.spec import Prose
from studies.definition.variables import Variable
from studies.models import Mode
from studies.steps import Again, Done, Step

if TYPE_CHECKING:
    from studies.visits import Visit

Parameter = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60)]


class External(Step):
    kind_title = _("Another survey tool")
    kind_description = _("Sends people to a survey elsewhere, and takes them back afterwards.")
    template = "studies/steps/external.html"
    is_task = False

    kind: Literal["external"] = "external"
    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)] = Field(
        title=_("Address of the survey"),
        description=_("Preview this step to see the address that the survey must send people to."),
    )
    text: Prose = Field("", title=_("Text"))
    id_parameter: Parameter = Field(
        "id",
        min_length=1,
        title=_("Parameter for the one-time id"),
        description=_("Have the other tool store it. It joins the two sets of answers."),
    )
    arm_parameter: Parameter = Field(
        "",
        title=_("Parameter for the arm"),
        description=_("Leave it empty unless the survey needs it: people can read it."),
    )
    return_parameter: Parameter = Field(
        "",
        title=_("Parameter for the way back"),
        description=_("Leave it empty unless the tool needs it: people could use it to skip."),
    )
    may_skip: bool = Field(True, title=_("Let people go on if the survey does not work"))

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        try:
            URLValidator(["https", "http"])(url)
        except ValidationError:
            raise InputError(_("Give a whole web address, starting with https://.")) from None
        return url

    def variables(self) -> Sequence[Variable]:
        return (
            Variable(f"{self.name}_id", "One-time id given to the other survey tool", "text"),
            Variable(f"{self.name}_returned", "Came back from the end of that survey", "boolean"),
        )

    def signature(self, visit: "Visit") -> str:
        """Each person's own, if it is handed to the tool. If it is pasted in, one for everybody."""
        signed = self.one_time_id(visit) if self.return_parameter else self.name
        return salted_hmac(__name__, signed, visit.study.seed, algorithm="sha256").hexdigest()[:24]

    def one_time_id(self, visit: "Visit") -> str:
        from studies.visits import draw  # A design imports the steps.

        # It starts with a letter, so that no spreadsheet takes it for a number.
        return "x" + draw(visit, f"external/{visit.page.key}").randbytes(10).hex()

    def outcome(self, visit: "Visit", *, returned: bool) -> Done:
        return Done({f"{self.name}_id": self.one_time_id(visit), f"{self.name}_returned": returned})

    def context(self, visit: "Visit") -> dict[str, Any]:
        back = reverse("studies:back", args=[visit.study.key, self.signature(visit)])
        added = {
            self.arm_parameter: str(visit.values.get("arm", "")),
            self.return_parameter: absolute(back),
            self.id_parameter: self.one_time_id(visit),
        }
        added.pop("", None)
        address = urlsplit(self.url)
        kept = [p for p in parse_qsl(address.query, keep_blank_values=True) if p[0] not in added]
        way_out = address._replace(query=urlencode([*kept, *added.items()])).geturl()
        return {"way_out": way_out, "way_back": absolute(back), "host": address.hostname}

    def submit(self, visit: "Visit", data: QueryDict) -> Done | Again:
        if visit.participant and visit.participant.mode != Mode.REAL:
            return self.outcome(visit, returned=True)
        return self.outcome(visit, returned=False) if self.may_skip else Again(status=200)

    def time_out(self, visit: "Visit", data: QueryDict) -> Done:
        return self.outcome(visit, returned=False)
