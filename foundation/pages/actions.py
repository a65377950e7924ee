import hashlib
from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy

from foundation.access import audit
from foundation.access.models import Organisation, User
from foundation.languages import OFFERED
from foundation.messages import InputError, _
from foundation.pages.drafts import STANDARD
from foundation.pages.look import Look
from foundation.pages.models import Logo, Page
from foundation.pictures import Picture
from foundation.slugs import free_slug

MAX_PAGES = 50
MAX_IN_FOOTER = 10

audit.describe(
    {
        "site.coloured": gettext_lazy(
            "Set the site’s colours: %(masthead)s for the top bar and %(accent)s for links."
        ),
        "site.logo_set": gettext_lazy("Uploaded a logo."),
        "site.logo_removed": gettext_lazy("Removed the logo."),
        "page.saved": gettext_lazy("Published the page “%(subject)s”."),
        "page.deleted": gettext_lazy("Deleted the page “%(subject)s”."),
        "page.reset": gettext_lazy("Put the standard draft back on the page “%(subject)s”."),
    }
)


@transaction.atomic
def set_colours(organisation: Organisation, actor: User | None, masthead: str, accent: str) -> None:
    if _change_look(organisation, masthead=masthead, accent=accent):
        shown = {"masthead": masthead or "–", "accent": accent or "–"}
        audit.record(organisation, actor, "site.coloured", organisation, **shown)


@transaction.atomic
def set_logo(organisation: Organisation, actor: User, picture: Picture) -> None:
    if _change_look(organisation, logo=hashlib.sha256(picture.data).hexdigest()[:16]):
        columns = {"content": picture.data, "content_type": picture.content_type}
        Logo.objects.update_or_create(organisation=organisation, defaults=columns)
        audit.record(organisation, actor, "site.logo_set", organisation)


@transaction.atomic
def remove_logo(organisation: Organisation, actor: User) -> None:
    if _change_look(organisation, logo=""):
        Logo.objects.filter(organisation=organisation).delete()
        audit.record(organisation, actor, "site.logo_removed", organisation)


@transaction.atomic
def add_page(
    organisation: Organisation, actor: User, title: str, text: str, in_footer: bool
) -> Page:
    """The same form sent twice makes one."""
    _lock(organisation)
    further = organisation.pages.exclude(slug__in=STANDARD)
    if twin := further.filter(title=title, text=text).first():
        return twin
    if further.count() >= MAX_PAGES:
        raise InputError(_("You can add up to %(most)s pages. Delete one first."), most=MAX_PAGES)
    taken = {*STANDARD, *further.values_list("slug", flat=True)}
    slug = free_slug(title, taken, "page")
    page = Page(organisation=organisation, slug=slug, title=title)
    return save_page(page, actor, text=text, in_footer=in_footer)


@transaction.atomic
def save_page(page: Page, actor: User, **fields: object) -> Page:
    organisation = page.organisation
    _lock(organisation)
    page, _created = organisation.pages.update_or_create(
        slug=page.slug, defaults={"title": page.title} | fields
    )
    refresh_footer(organisation)
    audit.record(organisation, actor, "page.saved", page)
    return page


@transaction.atomic
def delete_page(organisation: Organisation, actor: User, slug: str) -> None:
    """A standard page goes back to its draft."""
    _lock(organisation)
    if page := organisation.pages.filter(slug=slug).first():
        audit.record(
            organisation, actor, "page.reset" if slug in STANDARD else "page.deleted", page
        )
        page.delete()
        refresh_footer(organisation)


def refresh_footer(organisation: Organisation) -> None:
    linked = organisation.pages.filter(in_footer=True).exclude(slug__in=STANDARD)
    footer = [[page.slug, page.title] for page in linked]
    translated = {
        page.slug: {code: text for code in OFFERED if (text := page.translation("title", code))}
        for page in linked
    }
    if len(footer) > MAX_IN_FOOTER:
        raise InputError(
            _("The foot of the page has room for %(most)s of your own. Untick that box."),
            most=MAX_IN_FOOTER,
        )
    _change_look(organisation, footer=footer, footer_translations=translated)


def _change_look(organisation: Organisation, **parts: Any) -> bool:
    """Says whether anything changed."""
    before = Look.of(_lock(organisation))
    after = replace(before, **parts)
    organisation.look = asdict(after)
    organisation.save(update_fields=["look"])
    return after != before


def _lock(organisation: Organisation) -> Organisation:
    return Organisation.objects.select_for_update().get(pk=organisation.pk)
