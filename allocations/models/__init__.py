from allocations.models.plans import Allocation, Person, Version, new_key, new_secret

__all__ = ["Allocation", "Person", "Version", "new_key", "new_secret"]
