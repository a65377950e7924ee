import logging

from foundation import mail

logger = logging.getLogger(__name__)


def send_or_log(to: str, subject: str, body: str, *, stop: str = "") -> None:
    """For mail that a stranger asked for: telling them of a failure would reveal an address."""
    try:
        mail.send(to, subject, body, stop=stop)
    except mail.MailError as error:
        logger.error("The message “%s” was not sent. %s", subject, error)
