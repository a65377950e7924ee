"""Keep codes, receipts and set-up links, which can be part of a URL, out of the log."""

import logging


class RoutesOnly(logging.Filter):
    """Name a failed request by its URL pattern instead of its URL."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is not None:
            match = getattr(request, "resolver_match", None)
            record.msg = "Status %s at %s"
            record.args = (
                getattr(record, "status_code", "unknown"),
                f"/{match.route}" if match else "an unmatched address",
            )
        return True
