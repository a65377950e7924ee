"""What people do on many pages.

A step that leads to another page returns once that page has loaded, with its scripts, so a test
may read it or type into it straight away.
"""

SLOW = 120_000
"""Milliseconds to wait for a job."""


def control(page, name):
    link, button = (page.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
    return link.or_(button).first


def click(target):
    target.click(timeout=SLOW)
    target.page.wait_for_load_state()


def press(page, name):
    """A button, or a link, since many links look like buttons. A job may have yet to bring it."""
    click(control(page, name))


def follow(page, name):
    click(page.get_by_role("link", name=name, exact=True).first)


def box(page, name):
    return page.get_by_role("checkbox", name=name)


def upload(page, label, content):
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label(label).set_input_files(file)
