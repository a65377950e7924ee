from budgets.models.citizens import Citizen, SignInLink
from budgets.models.delivery import Progress, Project, Update
from budgets.models.districts import District, Outline
from budgets.models.drafts import Draft
from budgets.models.mail import Follower, Notice
from budgets.models.phases import Act, Phase
from budgets.models.processes import Process
from budgets.models.proposals import Picture, Proposal, Standing, Support
from budgets.models.reviews import Appeal, Assessment, Ground, Report

__all__ = [
    "Act",
    "Appeal",
    "Assessment",
    "Citizen",
    "District",
    "Draft",
    "Follower",
    "Ground",
    "Notice",
    "Outline",
    "Phase",
    "Picture",
    "Process",
    "Progress",
    "Project",
    "Proposal",
    "Report",
    "SignInLink",
    "Standing",
    "Support",
    "Update",
]
