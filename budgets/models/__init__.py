from budgets.models.citizens import Citizen
from budgets.models.delivery import Progress, Project
from budgets.models.districts import District
from budgets.models.processes import Process
from budgets.models.proposals import Proposal, Standing, Support

__all__ = [
    "Citizen",
    "District",
    "Process",
    "Progress",
    "Project",
    "Proposal",
    "Standing",
    "Support",
]
