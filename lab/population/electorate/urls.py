from django.urls import path

from lab.population.electorate import views
from lab.urls.places import CASE

urlpatterns = [path(CASE + "electorate/", views.new, name="electorate")]
