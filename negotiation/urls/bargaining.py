from django.urls import path

from negotiation.urls.places import PUBLIC
from negotiation.views import bargaining, tournaments

ALL = "manage/<slug:org>/tournaments/"

urlpatterns = [
    path(PUBLIC + "offers/", bargaining.table, name="bargain"),
    path(ALL, tournaments.listing, name="tournaments"),
    path(ALL + "new/", tournaments.new, name="new_tournament"),
    path(ALL + "<slug:key>/", tournaments.detail, name="tournament"),
    path(ALL + "<slug:key>/delete/", tournaments.delete, name="delete_tournament"),
]
