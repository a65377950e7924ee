from django.urls import path

from budgets.urls.places import STAFF
from budgets.views import moving_in

urlpatterns = [
    path(STAFF + "import/", moving_in.upload, name="move_in"),
    path(STAFF + "import/<slug:key>/", moving_in.preview, name="move_in_preview"),
]
