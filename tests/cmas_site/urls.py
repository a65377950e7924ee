from tests.url_walk import ANYONE, Url


def declare(_organisation):
    """A real site has none of the demo's pages."""
    return [
        Url("demo_guide", ANYONE, status=404),
        Url("demo_code", ANYONE, {"key": "de0000000001"}, method="post", status=404),
        Url("demo_projects", ANYONE, status=404),
    ]
