from contextlib import contextmanager
from unittest.mock import patch

from django.utils.translation.trans_real import DjangoTranslation

from deliberation.models import Stage
from foundation.languages.models import Translatable


@contextmanager
def untranslated(language):
    """The messages that were asked for in this language, and that no catalogue has."""
    missed = set()
    gettext, ngettext = DjangoTranslation.gettext, DjangoTranslation.ngettext

    def one(self, message):
        if self.language() == language and self._catalog.get(message) is None:
            missed.add(message)
        return gettext(self, message)

    def many(self, singular, plural, number):
        if self.language() == language and self._catalog.get((singular, 0)) is None:
            missed.add(singular)
        return ngettext(self, singular, plural, number)

    with (
        patch.multiple(DjangoTranslation, gettext=one, ngettext=many),
        patch.object(Stage, "shown", Translatable.shown),  # It looks up organisers' words too.
    ):
        yield missed
