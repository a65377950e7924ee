from django.urls import path

from studies.urls.places import PUBLIC
from studies.views import taking

urlpatterns = [
    path(PUBLIC + "page/", taking.page, name="page"),
    path(PUBLIC + "draft/", taking.draft, name="save_draft"),
    path(PUBLIC + "step-out/", taking.step_out, name="step_out"),
    path(PUBLIC + "back/<slug:signature>/", taking.back, name="back"),
    path(PUBLIC + "withdraw/", taking.withdraw, name="withdraw"),
    path(PUBLIC + "leave/", taking.leave, name="leave"),
    path(PUBLIC + "resume/<slug:secret>/", taking.resume, name="resume"),
]
