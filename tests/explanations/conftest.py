from tests.elections.shortcuts import (  # noqa: F401
    abcvoting_counts_in_this_process,
    slow_jobs_send_no_heartbeat,
    without_exports,
)
