"""The three pages that every site has, and what they say until an organisation edits them."""

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from foundation.access.models import Organisation
from foundation.pages.models import Page

STANDARD = {
    "privacy": _("Privacy notice"),
    "accessibility": _("Accessibility statement"),
    "contact": _("Contact"),
}


def draft_text(slug: str, organisation: Organisation | None = None) -> str:
    """Markdown, in the reader's language. It says only what is true of the software."""
    contact = (
        reverse("pages:page", args=[organisation.slug, "contact"])
        if organisation
        else reverse("pages:general", args=["contact"])
    )
    return render_to_string(f"pages/drafts/{slug}.txt", {"contact": contact}).strip()


def page_of(organisation: Organisation, slug: str) -> Page:
    """Raises Http404. A draft has no primary key."""
    if slug not in STANDARD:
        return get_object_or_404(organisation.pages, slug=slug)
    page = organisation.pages.filter(slug=slug).first()
    page = page or Page(organisation=organisation, slug=slug, text=draft_text(slug, organisation))
    return with_standard_title(page)


def with_standard_title(page: Page) -> Page:
    if page.slug in STANDARD:
        page.title, page.TRANSLATED = str(STANDARD[page.slug]), ("text",)
    return page


def unchecked_pages(organisation: Organisation) -> list[str]:
    edited = set(organisation.pages.values_list("slug", flat=True))
    return [str(title) for slug, title in STANDARD.items() if slug not in edited]
