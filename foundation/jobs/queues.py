from enum import StrEnum


class Queue(StrEnum):
    """Each has a worker of its own, so work waits only behind work of its own kind."""

    DEFAULT = "default"
    """Counts, and whatever else decides or explains a result."""
    BULK = "bulk"
    """Rolls, printed codes and exports."""
    MAILINGS = "mailings"
    """Mail to a whole roll, which can take hours."""
    MAIL = "mail"
    """One message that somebody is waiting for."""
    MODELS = "models"
    """Simulations, which can take an hour and which no vote waits for."""
    PLANS = "plans"
    """Large allocations and questions about them, which each search up to a time limit."""
