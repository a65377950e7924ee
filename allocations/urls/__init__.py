from django.urls import path

from allocations.urls.places import ALLOCATION, ALLOCATIONS, PUBLIC
from allocations.views import inviting, organising, setting_up, taking_part

app_name = "allocations"
urlpatterns = [
    path(ALLOCATIONS, organising.allocations, name="list"),
    path(ALLOCATIONS + "new/", setting_up.create, name="create"),
    path(ALLOCATION, organising.overview, name="overview"),
    path(ALLOCATION + "solve/", organising.solve, name="solve"),
    path(ALLOCATION + "wishes/", organising.take_wishes, name="take_wishes"),
    path(ALLOCATION + "versions/<int:number>/publish/", organising.publish, name="publish"),
    path(
        ALLOCATION + "versions/<int:number>.<slug:suffix>", organising.plan_file, name="plan_file"
    ),
    path(ALLOCATION + "withdraw/", organising.withdraw, name="withdraw"),
    path(ALLOCATION + "problem.json", organising.problem_file, name="problem_file"),
    path(ALLOCATION + "delete/", organising.delete, name="delete"),
    path(ALLOCATION + "set-up/", setting_up.set_up, name="set_up"),
    path(ALLOCATION + "languages/", setting_up.languages, name="languages"),
    path(ALLOCATION + "details/", setting_up.details, name="details"),
    path(ALLOCATION + "lists/<slug:name>/", setting_up.type_list, name="type_list"),
    path(ALLOCATION + "lists/<slug:name>/upload/", setting_up.upload, name="upload"),
    path(ALLOCATION + "lists/<slug:name>.<slug:suffix>", setting_up.list_file, name="list_file"),
    path(ALLOCATION + "people/", inviting.people, name="people"),
    path(ALLOCATION + "people/addresses/", inviting.addresses, name="addresses"),
    path(ALLOCATION + "people/<int:number>/", inviting.person, name="person"),
    path(PUBLIC, taking_part.mine, name="mine"),
    path(PUBLIC + "join/", taking_part.join, name="join"),
    path(PUBLIC + "wishes/", taking_part.wishes, name="wishes"),
    path(PUBLIC + "privacy/", taking_part.privacy, name="privacy"),
    path(PUBLIC + "ask/<slug:name>/", taking_part.ask, name="ask"),
    path(PUBLIC + "plan.<slug:suffix>", taking_part.plan_file, name="my_file"),
]
