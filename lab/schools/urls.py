from django.urls import path

from lab.schools import views
from lab.urls.places import CASE

urlpatterns = [path(CASE + "links-vote/", views.vote, name="links_vote")]
