from django.urls import path

from foundation.personal_data import views

app_name = "personal_data"
urlpatterns = [
    path("your-data/", views.choose, name="choose"),
    path("your-data/<slug:slug>/", views.ask, name="ask"),
    path("your-data/<slug:slug>/<str:token>/", views.mine, name="mine"),
    path("account/download/", views.download_account, name="download_account"),
    path("account/erase/", views.erase_account, name="erase_account"),
    path("manage/<slug:org>/personal-data/", views.on_behalf, name="on_behalf"),
]
