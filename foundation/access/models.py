from typing import Any, ClassVar, NoReturn
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foundation.access.permissions import GRANTS, Permission, Role


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())

    def create_user(self, email: str, password: str | None = None, name: str = "") -> "User":
        user = self.model(email=email.lower(), name=name)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, password: str | None = None) -> "User":
        """For Django's createsuperuser. The account is an ordinary one: power comes from roles."""
        SetupLink.objects.all().delete()
        return self.create_user(email, password)


class User(AbstractBaseUser):
    """A member of staff. Citizens need no account."""

    email = models.EmailField(_("email address"), unique=True)
    name = models.CharField(_("name"), max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    # An erased account keeps an empty row, so that the audit log still tells people apart.
    is_erased = models.BooleanField(default=False)
    # The key shared with an authenticator app, and the time step of the last code accepted.
    totp_key = models.CharField(max_length=64, blank=True)
    totp_step = models.BigIntegerField(default=0)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_per_email")]

    def __str__(self) -> str:
        if self.is_erased:
            return gettext("A former member (no. %(number)s)") % {"number": self.pk}
        return self.name or self.email

    @property
    def has_second_factor(self) -> bool:
        return bool(self.totp_key)

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """Sessions end when the second factor changes, as they do when the password does."""
        state = f"{self.password} {self.totp_key}"
        return salted_hmac("cmas.session", state, secret=secret, algorithm="sha256").hexdigest()


class RecoveryCode(models.Model):
    """Stands in, once, for a lost authenticator app."""

    user = models.ForeignKey(User, models.CASCADE, related_name="recovery_codes")
    code_hash = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "Recovery code"


class Organisation(models.Model):
    name = models.CharField(_("name"), max_length=120)
    slug = models.SlugField(unique=True)
    timezone = models.CharField(_("time zone"), max_length=64, default="UTC")
    currency = models.CharField(_("currency"), max_length=3, default="EUR")
    # How long personal data is kept after the process that needed it has ended.
    retention_days = models.PositiveSmallIntegerField(default=180)
    requires_second_factor = models.BooleanField(default=False)
    # Colours, logo and footer links, kept by foundation.pages. Here, they cost a page no query.
    look = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("elections:dashboard", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class Membership(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "organisation"], name="one_role_per_member")
        ]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.organisation}"

    @property
    def permissions(self) -> frozenset[Permission]:
        """In a template: `{% if may.manage_votes %}`."""
        return frozenset() if self.lacks_second_factor else GRANTS[Role(self.role)]

    @property
    def lacks_second_factor(self) -> bool:
        return self.organisation.requires_second_factor and not self.user.has_second_factor


class Invitation(models.Model):
    """An offer of a role. The row is deleted when it is accepted, withdrawn or expired."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    role = models.CharField(max_length=20, choices=Role)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["email"]
        constraints = [
            models.UniqueConstraint(fields=["organisation", "email"], name="one_invitation_each")
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class AppendOnly(models.QuerySet["AuditEntry"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise TypeError("Audit entries cannot be changed.")

    def delete(self) -> NoReturn:
        raise TypeError("Audit entries cannot be deleted.")


class AuditEntry(models.Model):
    """Who did what. The subject is named rather than linked, so that the entry outlives it."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="audit_entries")
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=100)
    subject_type = models.CharField(max_length=100)
    subject_id = models.CharField(max_length=64)
    subject_name = models.TextField()
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    at = models.DateTimeField(auto_now_add=True)

    objects = AppendOnly.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["subject_type", "subject_id"], name="audit_by_subject")]

    def __str__(self) -> str:
        return f"{self.action}: {self.subject_name}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("Audit entries cannot be changed.")
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Audit entries cannot be deleted.")


class AttemptCount(models.Model):
    """Attempts in one window of time, under a keyed hash of whoever made them."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.expires_at}"


class SetupLink(models.Model):
    """The one-time link that creates the first owner."""

    token_hash = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "Set-up link"
