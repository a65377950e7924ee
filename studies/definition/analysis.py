"""What is settled before any data comes in: who is left out, and what is compared."""

from studies.definition.spec import Spec


class Exclusions(Spec):
    pass


class Comparison(Spec):
    pass
