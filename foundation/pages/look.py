"""What every page needs of an organisation's site. It rides in its row, so it costs no query."""

from dataclasses import dataclass, field

from django.urls import reverse

from foundation.access.models import Organisation
from foundation.compiled import Read
from foundation.languages import readers_language

PLAIN = "plain"

_TWO_ORGANISATIONS = Read(lambda: Organisation.objects.order_by()[:2])


def only_organisation() -> Organisation | None:
    """A site with one organisation carries its name and look on every page."""
    found = _TWO_ORGANISATIONS.all()
    return found[0] if len(found) == 1 else None


@dataclass(frozen=True)
class Look:
    masthead: str = ""
    accent: str = ""
    """As #rrggbb. Empty for the standard colour."""
    logo: str = ""
    """A digest of the picture, so that browsers can keep it."""
    footer: list[list[str]] = field(default_factory=list)
    """The slug and title of each further page that the footer links."""
    footer_translations: dict[str, dict[str, str]] = field(default_factory=dict)
    """Those titles by slug, then by language."""

    @classmethod
    def of(cls, organisation: Organisation | None) -> "Look":
        return cls(**organisation.look) if organisation else cls()

    @property
    def footer_for_reader(self) -> list[tuple[str, str]]:
        language, translated = readers_language(), self.footer_translations
        return [(slug, translated.get(slug, {}).get(language, text)) for slug, text in self.footer]

    @property
    def stylesheet(self) -> str:
        if not (self.masthead or self.accent):
            return ""
        return reverse("pages:colours", args=[self.masthead[1:] or PLAIN, self.accent[1:] or PLAIN])
