from tests.elections.shortcuts import (  # noqa: F401
    abcvoting_counts_in_this_process,
    without_exports,
)
