from django.urls import path, re_path

from foundation.pages.look import PLAIN
from foundation.pages.views import editing, reading

_COLOUR = "[0-9a-f]{6}|" + PLAIN
_STAFF = "manage/<slug:org>/site/"

app_name = "pages"
urlpatterns = [
    path("about/<slug:page>/", reading.general, name="general"),
    path("about/<slug:slug>/<slug:page>/", reading.page, name="page"),
    path("logos/<slug:slug>/<slug:digest>", reading.logo, name="logo"),
    re_path(
        rf"^colours/(?P<masthead>{_COLOUR})-(?P<accent>{_COLOUR})\.css$",
        reading.colours,
        name="colours",
    ),
    path(_STAFF, editing.look, name="look"),
    path(_STAFF + "logo/", editing.set_logo, name="set_logo"),
    path(_STAFF + "logo/remove/", editing.remove_logo, name="remove_logo"),
    path(_STAFF + "pages/", editing.pages, name="list"),
    path(_STAFF + "languages/", editing.languages, name="languages"),
    path(_STAFF + "new-page/", editing.edit, name="add"),
    path(_STAFF + "pages/<slug:page>/", editing.edit, name="edit"),
    path(_STAFF + "pages/<slug:page>/delete/", editing.delete, name="delete"),
]
