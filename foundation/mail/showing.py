"""The demo's mail backend."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from foundation.mail.models import ShownMail

KEPT = 200


class Backend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            shown = ShownMail.objects.create(
                to=", ".join(message.to), subject=str(message.subject), body=str(message.body)
            )
            ShownMail.objects.filter(pk__lte=shown.pk - KEPT).delete()
        return len(email_messages)
