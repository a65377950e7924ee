"""Making the public record."""

from elections.models import Election, Publication


def start_record(election: Election) -> None:
    """Call inside the transaction that publishes."""
    Publication.objects.get_or_create(election=election)
