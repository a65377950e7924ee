from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from foundation.access import second_factor
from foundation.access.models import User


class Command(BaseCommand):
    help = "Turn off two-step sign-in for someone whom no owner can help."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=email.lower()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.", returncode=2)
        second_factor.turn_off(user, None)
        self.stdout.write(f"{user.email} now signs in with a password alone.")
