"""Search in short lists, such as options and projects. Proposals have an index of their own."""

from django.db.models import Model, QuerySet

from foundation.tables.table import plain_words


def having_words[Row: Model](rows: QuerySet[Row], typed: str, *fields: str) -> QuerySet[Row]:
    """Whatever the case or accents. SQLite itself ignores the case of A to Z only."""
    words = plain_words(typed).split()
    if not words:
        return rows
    texts = {
        pk: plain_words(" ".join(filter(None, parts)))
        for pk, *parts in rows.values_list("pk", *fields)
    }
    return rows.filter(pk__in=[pk for pk, text in texts.items() if all(w in text for w in words)])
