"""What a model gives the lab. Labels are marked with `foundation.messages._`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from foundation.messages import Message
from foundation.tables.writing import Cell

type Progress = Callable[[int, int], None]
"""Steps done, and steps in all. Call it at least once a second: it raises to cancel a run."""

type Files = Mapping[str, bytes]
"""A user's tables by file name, with its suffix."""


@dataclass(frozen=True)
class Measure:
    label: str
    help: str = ""
    is_share: bool = False
    """From 0 to 1, and shown as a percentage."""
    decimals: int = 2
    group: str = ""
    """What several measures all count. A sweep draws them in one chart, under this label."""


@dataclass(frozen=True)
class Plot:
    """A chart of how something develops within a run."""

    title: str
    x: str
    y: Measure
    lines: Mapping[str, str]
    """The label of each line."""
    follows_settings: bool = False
    """Each line's key is a parameter, whose value names the line on a case's page."""


@dataclass(frozen=True)
class Course:
    """What one run adds to a plot. The same settings and data give the same positions."""

    positions: Sequence[float]
    """Rising, and at most 100."""
    lines: Mapping[str, Sequence[float | None]]


@dataclass(frozen=True)
class Sheet:
    header: Sequence[str]
    rows: Callable[[], Iterable[Sequence[Cell]]]
    """Called only when the sheet is written, so it may be long."""


@dataclass(frozen=True)
class Outcome:
    figures: Mapping[str, float | None]
    """By the keys of the model's `measures`. None where one does not apply."""
    courses: Mapping[str, Course] = field(default_factory=dict)
    """By the keys of the model's `plots`."""
    detail: Mapping[str, Any] = field(default_factory=dict)
    """JSON for the model's own part of the page. It is kept for each case's first repeat."""
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """Tables to download, by file name without a suffix. Kept like `detail`."""
    notes: Sequence[Message] = ()
    """What was assumed or adjusted, for the terminal. The model's page says it from `detail`."""


@dataclass(frozen=True)
class Preset:
    """An experiment worth starting from."""

    title: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    sweeps: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The values to try, for at most two parameters. Each combination is a case."""
    repeats: int = 1


@dataclass(frozen=True)
class Model[Settings, Data]:
    name: str
    title: str
    question: str
    """What it answers, in one plain sentence."""
    settings: type[Settings]
    """A frozen dataclass, declared with `foundation.parameters`. The lab checks the ranges."""
    tables: Mapping[str, str]
    """For the upload page: each table that it takes, with its columns in a sentence."""
    example: Callable[[], Files]
    """Small made-up tables. They are the default data, and a pattern for users' own."""
    read: Callable[[Files], Data]
    """Raises InputError, which names the file."""
    seconds: Callable[[Settings, Data], float]
    """A generous, quick estimate for one run. Raises InputError for what cannot run at all."""
    run: Callable[[Settings, Data, int, Progress], Outcome]
    """The int is the seed, which is its only source of chance."""
    measures: Mapping[str, Measure]
    """The first is the headline. A case's page folds away all but the first four."""
    plots: Mapping[str, Plot] = field(default_factory=dict)
    presets: Mapping[str, Preset] = field(default_factory=dict)
    """The first is the demo's, and takes under a second."""
    unused: Callable[[Settings], Collection[str]] = lambda _settings: ()
    """The parameters that have no effect, given the others."""
