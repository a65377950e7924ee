from lab.models.runs import Case, Run

__all__ = ["Case", "Run"]
