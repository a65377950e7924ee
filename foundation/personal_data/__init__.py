"""What each app holds about a person, so that it can be handed over, erased and expired."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from django_stubs_ext import StrOrPromise

if TYPE_CHECKING:
    from foundation.access.models import Organisation


@dataclass(frozen=True)
class Holding:
    """One kind of personal data. Addresses arrive in lower case.

    `export` gives one mapping, of plain label to value, for each record. `erase` runs in a
    transaction and may raise InputError, which undoes it all and is shown. `sweep` erases the
    data of processes that ended before the given time, and says how many records that was.

    Where people can share an address, `holders` gives one name for each person behind it. With
    more than one, nothing is handed over or erased by that address.
    """

    title: StrOrPromise
    export: Callable[["Organisation", str], Iterable[Mapping[str, object]]]
    erase: Callable[["Organisation", str], object]
    sweep: Callable[["Organisation", datetime], int] | None = None
    # What a person should know before erasing, such as that their ballot stays counted.
    erasing_note: StrOrPromise = ""
    holders: Callable[["Organisation", str], list[str]] = lambda organisation, email: []


HOLDINGS: dict[str, Holding] = {}


def register(name: str, holding: Holding) -> None:
    """Call from `AppConfig.ready()`."""
    HOLDINGS[name] = holding
