from django.urls import include, path

from elections.urls import ballots, lifecycle, record, voters
from elections.views import public

pages = [*ballots.pages, *voters.pages, *lifecycle.pages, *record.pages]

urlpatterns = [path("", public.home, name="home"), path("", include((pages, "elections")))]
