from django import template
from django.urls import reverse

from foundation.pages.drafts import STANDARD
from foundation.pages.look import Look
from foundation.pages.markdown import to_html

register = template.Library()
register.filter("markdown", to_html)


@register.simple_tag(takes_context=True)
def own_site(context: template.Context) -> dict[str, object]:
    """Whose site this page is. An error page has no request, and asks the database nothing."""
    organisation = context.get("organisation") or context.get("only_organisation") or None
    look = Look.of(organisation)
    if organisation is None:
        links = [(title, reverse("pages:general", args=[slug])) for slug, title in STANDARD.items()]
        return {"name": "CMAS", "look": look, "links": links}
    return {
        "name": organisation.name,
        "look": look,
        "logo": look.logo and reverse("pages:logo", args=[organisation.slug, look.logo]),
        "links": [
            (title, reverse("pages:page", args=[organisation.slug, slug]))
            for slug, title in [*STANDARD.items(), *look.footer_for_reader]
        ],
    }
