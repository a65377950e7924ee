"""A site on a database of its own, whatever the environment names."""

import os


def open_site(folder: str) -> None:
    import django  # Here, so that a peer's process does not pay for it.

    for name in ("CMAS_URL", "DATABASE_URL"):
        os.environ.pop(name, None)
    os.environ |= {"CMAS_DATA": folder, "DJANGO_SETTINGS_MODULE": "cmas_site.settings"}
    django.setup()


def start_site(folder: str) -> None:
    """A new one, with a town and its owner."""
    open_site(folder)
    from django.core.management import call_command

    from foundation.access.actions import create_organisation
    from foundation.access.models import User

    call_command("migrate", verbosity=0)
    owner = User.objects.create(email="owner@example.org")
    create_organisation(owner, name="Town", timezone="UTC", currency="EUR")
