from budgets.models.citizens import Citizen
from budgets.models.delivery import Progress, Project, Update
from budgets.models.districts import District, Outline
from budgets.models.mail import Follower, Notice
from budgets.models.phases import Act, Phase
from budgets.models.processes import Process
from budgets.models.proposals import Proposal, Standing, Support
from budgets.models.reviews import Appeal, Assessment, Ground, Report

__all__ = [
    "Act",
    "Appeal",
    "Assessment",
    "Ground",
    "Report",
    "Citizen",
    "District",
    "Follower",
    "Notice",
    "Outline",
    "Phase",
    "Process",
    "Progress",
    "Project",
    "Proposal",
    "Standing",
    "Support",
    "Update",
]
