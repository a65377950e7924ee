from django.conf import settings


def absolute(path: str) -> str:
    """A link for mail or paper. It never comes from the Host header, which a visitor chooses."""
    return f"{settings.SITE_URL}{path}"
