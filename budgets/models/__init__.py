from budgets.models.citizens import Citizen
from budgets.models.delivery import Progress, Project
from budgets.models.districts import District, Outline
from budgets.models.phases import Act, Phase
from budgets.models.processes import Process
from budgets.models.proposals import Proposal, Standing, Support

__all__ = [
    "Act",
    "Citizen",
    "District",
    "Phase",
    "Outline",
    "Process",
    "Progress",
    "Project",
    "Proposal",
    "Standing",
    "Support",
]
