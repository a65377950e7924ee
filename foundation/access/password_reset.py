"""A new password by a mailed link."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.tasks import task
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from foundation import links
from foundation.access import audit
from foundation.access.models import User
from foundation.access.throttle import Limit
from foundation.jobs.queues import Queue
from foundation.mail.background import send_or_log

LINKS_TO_ONE_ACCOUNT = Limit("reset-to", attempts=3, window=timedelta(hours=1))


def ask(email: str) -> None:
    """Does the same work whether or not there is an account, so its time tells nothing."""
    email = email.lower()
    if LINKS_TO_ONE_ACCOUNT.allow(email):
        with transaction.atomic():
            user_id = User.objects.filter(email=email).values_list("pk", flat=True).first()
            mail_link.enqueue(user_id, translation.get_language())


@task(queue_name=Queue.MAIL)
def mail_link(user_id: int | None, language: str | None) -> None:
    user = User.objects.filter(pk=user_id or 0, is_active=True).first()
    if user is None:
        return
    path = reverse("access:reset", args=[user.pk, default_token_generator.make_token(user)])
    with translation.override(language):
        body = _(
            "To choose a new password, open this link. It works once, for one hour.\n\n"
            "%(link)s\n\n"
            "If you did not ask for this, do nothing. Your password stays as it is."
        )
        send_or_log(user.email, _("Choose a new password"), body % {"link": links.absolute(path)})


def account_for(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None


def reset(user: User, password: str) -> bool:
    """False if the link was used meanwhile. Every session ends, and the second factor stays."""
    hashed = make_password(password)
    with transaction.atomic():
        changed = User.objects.filter(pk=user.pk, password=user.password).update(password=hashed)
        if changed:
            audit.record_for_account(user, user, "password.reset")
    return bool(changed)
