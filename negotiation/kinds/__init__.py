"""The kinds of case: one file each, and one line here."""

from negotiation.kinds.bargaining import Bargaining
from negotiation.kinds.base import Kind
from negotiation.kinds.choice import Choice
from negotiation.kinds.contract import Contract
from negotiation.kinds.division import Division
from negotiation.models import Case

KINDS: dict[str, Kind] = {
    Case.Kind.CONTRACT: Contract(),
    Case.Kind.BARGAINING: Bargaining(),
    Case.Kind.CHOICE: Choice(),
    Case.Kind.DIVISION: Division(),
}
