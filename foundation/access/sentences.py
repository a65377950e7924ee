"""How the audit log words what happens to accounts and organisations."""

from django.utils.translation import gettext_lazy as _

SENTENCES = {
    "account.signed_in": _("Signed in."),
    "account.erased": _("Erased the account of %(subject)s."),
    "password.changed": _("Changed their password."),
    "password.reset": _("Chose a new password with an emailed link."),
    "second_factor.turned_on": _("Turned on two-step sign-in."),
    "second_factor.turned_off": _("Turned off two-step sign-in for %(subject)s."),
    "second_factor.codes_renewed": _("Made new recovery codes."),
    "second_factor.recovery_code_used": _("Used a recovery code."),
    "second_factor.required": _("Made two-step sign-in a must for everyone."),
    "second_factor.optional": _("Made two-step sign-in each person's own choice."),
    "member.invited": _("Made invitation no. %(number)s, for the role %(role)s."),
    "member.uninvited": _("Withdrew invitation no. %(number)s."),
    "member.joined": _("Joined in the role %(role)s, with invitation no. %(number)s."),
    "member.role_changed": _("Changed the role of %(subject)s from %(old_role)s to %(role)s."),
    "member.removed": _("Removed %(subject)s, whose role was %(role)s."),
    "organisation.created": _("Created the organisation “%(subject)s”."),
    "organisation.changed": _("Changed the settings: %(changes)s."),
    "site.restored": _("Went back to a backup made at %(made)s. Later changes were undone."),
}

SETTINGS = {
    "name": _("name"),
    "timezone": _("time zone"),
    "currency": _("currency"),
    "retention_days": _("days to keep personal data"),
}
