from functools import partial

from django.db import transaction
from django.tasks.backends.immediate import ImmediateBackend


class OnCommitBackend(ImmediateBackend):
    """Runs a task at the first moment when a real worker could see it."""

    def _execute_task(self, task_result):
        transaction.on_commit(partial(super()._execute_task, task_result))
