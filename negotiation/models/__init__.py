from negotiation.models.cases import Case, Party

__all__ = [
    "Case",
    "Party",
]
