from django.urls import path

from studies.urls.places import STUDY
from studies.views import tasks

urlpatterns = [
    path(STUDY + "tasks/", tasks.tasks, name="tasks"),
    path(STUDY + "tasks/chat.csv", tasks.chat_file, name="chat_file"),
    path(STUDY + "tasks/<slug:discussion>/", tasks.transcript, name="transcript"),
]
