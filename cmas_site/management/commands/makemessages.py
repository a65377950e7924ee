from django.core.management import CommandParser
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's command, taught the ways in which code without Django marks a sentence."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=InputError",
        "--keyword=MailError",
        "--keyword=AddressError",
        "--keyword=Message",
        "--keyword=OutOfTime",
    ]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(ignore_patterns=["benchmarks", "build", "tests"])
