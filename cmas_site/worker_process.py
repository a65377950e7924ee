"""One supervised worker, for the queue that its argument names. Its parent holds the folder."""

import sys

from cmas_site.sweeping import sweep_seldom

if __name__ == "__main__":
    sweep_seldom()
    from django.core.management import execute_from_command_line

    execute_from_command_line(["cmas manage", "worker", "--supervised", "--queue", sys.argv[1]])
