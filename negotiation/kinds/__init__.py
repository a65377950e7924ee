"""The kinds of case: one file each, and one line here."""

from negotiation.kinds.base import Kind
from negotiation.kinds.contract import Contract
from negotiation.models import Case

KINDS: dict[str, Kind] = {
    Case.Kind.CONTRACT: Contract(),
}
