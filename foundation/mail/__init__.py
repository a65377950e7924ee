"""Plain-text mail. Send it outside any transaction: a mail server can be slow."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.policy import Policy
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, mailers
from django.core.mail.backends.base import BaseEmailBackend
from django.core.validators import validate_email
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext

from foundation.messages import InputError


class MailError(InputError):
    """Mail is not set up, or its server failed. Further messages would fail too."""

    @property
    def is_final(self) -> bool:
        """This message was refused for good. Others may still pass."""
        cause = self.__cause__
        is_rejected = isinstance(cause, smtplib.SMTPDataError) and cause.smtp_code >= 500
        return is_rejected or isinstance(self, AddressError)

    @property
    def may_have_arrived(self) -> bool:
        return isinstance(self.__cause__, smtplib.SMTPServerDisconnected)


class AddressError(MailError):
    """This one address cannot be written to. Others still can."""


def is_set_up() -> bool:
    return "default" in mailers


def send(to: str, subject: str, body: str, *, stop: str = "") -> None:
    with connection() as post:
        post.send(to, subject, body, stop=stop)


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


class _StopHeader(str):
    """Python would fold a long link into encoded words, which mail programs do not read here."""

    name = "List-Unsubscribe"

    def fold(self, *, policy: Policy) -> str:
        return f"{self.name}: <{self}>{policy.linesep}"


class _Letter(EmailMessage):
    stop = ""

    def message(self, **options: Any) -> Any:
        built = super().message(**options)
        if self.stop:
            built[_StopHeader.name] = _StopHeader(iri_to_uri(self.stop))
            built["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        return built


class Connection:
    def __init__(self, backend: BaseEmailBackend) -> None:
        self._backend = backend
        self._sent = 0

    def send(self, to: str, subject: str, body: str, *, stop: str = "") -> None:
        """One message to one address. Line breaks in the subject become spaces.

        `stop` is the link that ends such mail. It goes below the text and into the headers.
        """
        # Many servers hang up after 100 messages.
        if self._sent and self._sent % 50 == 0:
            self.close()
        self._sent += 1
        if stop:
            advice = gettext("To stop these emails:")
            body = f"{body.rstrip()}\n\n{advice}\n{stop}\n"
        letter = _Letter(
            " ".join(str(subject).split()),
            str(body),
            settings.DEFAULT_FROM_EMAIL,
            [to],
            headers={"Auto-Submitted": "auto-generated"},
        )
        letter.stop = stop
        try:
            validate_email(to)
            self._backend.open()
            self._backend.send_messages([letter])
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
