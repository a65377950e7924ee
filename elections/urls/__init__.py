from django.urls import include, path

from elections.urls import ballots, lifecycle, paper, record, voters
from elections.views import public

pages = [*ballots.pages, *voters.pages, *lifecycle.pages, *paper.pages, *record.pages]
# Patterns are tried in turn, so those that every voter needs go first.
pages.sort(key=lambda page: getattr(page, "name", "") not in ("enter_code", "ballot", "receipt"))

urlpatterns = [path("", public.home, name="home"), path("", include((pages, "elections")))]
