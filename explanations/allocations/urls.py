from django.urls import path

from allocations.urls.places import ALLOCATION, PUBLIC
from explanations.allocations import views

app_name = "why_not"
urlpatterns = [
    path(PUBLIC + "why-not/ask/<int:number>/", views.ask, name="ask"),
    path(PUBLIC + "why-not/<int:pk>/", views.answer, name="answer"),
    path(PUBLIC + "why-not/<int:pk>/progress/", views.progress, name="progress"),
    path(ALLOCATION + "questions/", views.questions, name="questions"),
    path(ALLOCATION + "questions/<int:pk>/", views.review, name="review"),
    path(ALLOCATION + "questions/<int:pk>/adopt/", views.adopt, name="adopt"),
]
