#!/usr/bin/env python3
"""Django's commands in a checkout; the same as `cmas manage`."""

import sys

from cmas_site.cli import app

if __name__ == "__main__":
    app(["manage", *sys.argv[1:]], prog_name="cmas")
