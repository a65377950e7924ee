from django.urls import path

from explanations.teams import views

app_name = "teams"
urlpatterns = [
    path("robots/", views.summary, name="summary"),
    path("robots/why-not/", views.why_not, name="why_not"),
]
