"""A real SMTP server on a free loopback port."""

import re
import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller


class Mailbox:
    """`messages` are `email.message.EmailMessage`s. Addresses in `refused` get a 550."""

    def __init__(self):
        self.messages = []
        self.recipients = []
        self.refused = set()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"smtp+plain://127.0.0.1:{self.port}?from=vote@example.org"

    def link(self, index=-1):
        return re.search(r"https?://\S+", self.messages[index].get_content())[0]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused:
            return "550 No such person"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.recipients += envelope.rcpt_tos
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def running_mail_server(**options):
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=30, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
