from django.dispatch import Signal

contest_counted = Signal()
"""Sent on commit, with `contest` and `result`, when a contest's official result is stored."""

voter_exporting = Signal()
"""Sent with `voter` and `record`, to which a receiver adds what it holds, by plain label."""

voter_erasing = Signal()
"""Sent with `voter`, inside the transaction, just before their details are erased on request."""

vote_opening = Signal()
"""Sent with `election` inside the transaction that opens it, for whatever must freeze with it."""

codes_ending = Signal()
"""Sent with `election` and `voters` inside the transaction that cancels or replaces their codes."""

vote_publishing = Signal()
"""Sent with `election` inside the transaction that publishes its result."""

vote_annulling = Signal()
"""Sent with `election` and `reason` inside the transaction that annuls it."""
