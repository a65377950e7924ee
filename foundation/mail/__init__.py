"""Plain-text mail. Send it outside any transaction: a mail server can be slow."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, mailers
from django.core.mail.backends.base import BaseEmailBackend
from django.core.validators import validate_email

from foundation.messages import InputError


class MailError(InputError):
    """Mail is not set up, or its server failed. Further messages would fail too."""


class AddressError(MailError):
    """This one address cannot be written to. Others still can."""


def is_set_up() -> bool:
    return "default" in mailers


def send(to: str, subject: str, body: str) -> None:
    with connection() as post:
        post.send(to, subject, body)


@contextmanager
def connection() -> Iterator["Connection"]:
    """For many messages: `with connection() as post: post.send(to, subject, body)`."""
    if not is_set_up():
        raise MailError("This site cannot send email yet. Ask the people who run it to set it up.")
    post = Connection(mailers.default)
    try:
        yield post
    finally:
        post.close()


class Connection:
    def __init__(self, backend: BaseEmailBackend) -> None:
        self._backend = backend
        self._sent = 0

    def send(self, to: str, subject: str, body: str) -> None:
        """One message to one address. Line breaks in the subject become spaces."""
        # Many servers hang up after 100 messages.
        if self._sent and self._sent % 50 == 0:
            self.close()
        self._sent += 1
        message = EmailMessage(
            " ".join(str(subject).split()),
            str(body),
            settings.DEFAULT_FROM_EMAIL,
            [to],
            headers={"Auto-Submitted": "auto-generated"},
        )
        try:
            validate_email(to)
            self._backend.open()
            self._backend.send_messages([message])
        except OSError as error:
            raise _explained(error) from error
        except (ValidationError, ValueError) as error:
            raise AddressError("Email cannot be sent to this address.") from error

    def close(self) -> None:
        with suppress(OSError):  # What was sent has been accepted already.
            self._backend.close()


def _explained(error: OSError) -> MailError:
    match error:
        case smtplib.SMTPRecipientsRefused():
            return AddressError("The mail server refused this address.")
        case smtplib.SMTPAuthenticationError():
            return MailError("The mail server refused this site's user name or password.")
        case ssl.SSLCertVerificationError():
            return MailError("The mail server's certificate is not trusted, so nothing was sent.")
        case smtplib.SMTPNotSupportedError() | ssl.SSLError():
            return MailError("The mail server offers no safe way to connect, so nothing was sent.")
        case smtplib.SMTPResponseException():
            return MailError(
                "The mail server refused the message (code %(code)s).", code=error.smtp_code
            )
    return MailError("The mail server did not answer. Try again later.")
