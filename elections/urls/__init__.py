from django.urls import include, path

from elections.urls import ballots, lifecycle, paper, record, voters
from elections.views import public

pages = [*ballots.pages, *voters.pages, *lifecycle.pages, *paper.pages, *record.pages]

urlpatterns = [path("", public.home, name="home"), path("", include((pages, "elections")))]
