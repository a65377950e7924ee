"""Made-up rows under the headings that each platform's exporter writes."""

from pathlib import Path

from budgets.engine.moving_in.reading import read_export


def sample(name):
    return (Path(__file__).parent / "samples" / f"{name}.csv").read_text("utf-8")


def read(text, as_projects=False, **options):
    return read_export(text.encode(), "export.csv", as_projects=as_projects, **options)
