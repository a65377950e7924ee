from django.urls import path

from studies.urls.places import PUBLIC, STUDIES, STUDY
from studies.views import building, managing, reviewing, translating

_SECTION = STUDY + "design/<slug:section>/"

urlpatterns = [
    path(STUDIES, managing.studies, name="list"),
    path(STUDIES + "new/", managing.new, name="new"),
    path(STUDIES + "load/", managing.load, name="load"),
    path(STUDY, managing.overview, name="overview"),
    path(STUDY + "launch/", managing.launch, name="launch"),
    path(STUDY + "state/", managing.state, name="state"),
    path(STUDY + "delete/", managing.delete, name="delete"),
    path(STUDY + "team/", managing.team, name="team"),
    path(STUDY + "rescue/", managing.rescue, name="rescue"),
    path(STUDY + "versions/<int:number>/", managing.version, name="version"),
    path(STUDY + "versions/<int:number>/file/", building.download, name="version_file"),
    path(STUDY + "file/", building.download, name="file"),
    path(STUDY + "replace/", building.replace, name="replace"),
    path(STUDY + "design/", building.design, name="design"),
    path(_SECTION, building.edit, name="edit"),
    path(_SECTION + "<slug:handle>/", building.edit, name="edit_part"),
    path(_SECTION + "<slug:handle>/arrange/", building.arrange, name="arrange"),
    path(STUDY + "languages/", translating.languages, name="languages"),
    path(STUDY + "protocol/", reviewing.protocol, name="protocol"),
    path(STUDY + "preview/", reviewing.preview, name="preview"),
    path(STUDY + "board-link/", reviewing.board_link, name="board_link"),
    path(PUBLIC + "board/<slug:secret>/", reviewing.board, name="board"),
]
