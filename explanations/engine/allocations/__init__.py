"""Why a plan is as it is and not otherwise, for any kind of allocation problem."""
