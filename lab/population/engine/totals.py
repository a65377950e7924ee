"""A table's totals beside the neighbourhoods' sizes: what they rule out, and what they fill in."""

from dataclasses import replace

import numpy as np

from foundation.messages import Message, _
from foundation.tables.text import excerpt
from lab.population.engine.census import AREA, GENDER, WHOLE, Counts, Unit
from lab.population.engine.files import Listed
from lab.population.engine.people import Floats
from lab.population.engine.rows import row_numbers

FAR_TOO_MANY = 1.5


def sizes_from(listed: Listed, table: Counts, areas: int, notes: list[Message]) -> Floats:
    if len(listed.labels) == 1 and table.is_local and None in listed.counts:
        template = _("This neighbourhood's size is missing. Give an estimate, or remove its rows.")
        raise listed.refusal(listed.counts.index(None), template)
    if not table.is_local:
        return np.array([table.counts.sum()])
    sizes = table.summed(AREA, areas)
    # A city that is listed with its districts, and with their parts, holds a half or a third.
    times = sizes.sum() / sizes.max()
    if round(times) in (2, 3) and abs(times - round(times)) < 0.01 and areas > 4 * times - 5:
        template = _(
            "“%(area)s” is as large as a total of the other neighbourhoods. If it is one, people "
            "were counted more than once: keep only the rows of the smallest areas."
        )
        row = int((table.columns[AREA] == sizes.argmax()).argmax())
        notes.append(Message(template, {"area": excerpt(listed.labels[AREA][row])}))
    return sizes


def check_totals(listed: Listed, table: Counts, sizes: Floats) -> None:
    if not table.is_local:
        return
    totals = table.summed(AREA, len(sizes))
    totals, sizes = totals[totals > 0], sizes[totals > 0]
    for whole in (1, 100):
        if len(totals) > 1 and np.allclose(totals, whole, rtol=0.015) and sizes.max() > 3 * whole:
            template = _(
                "These look like shares, since each neighbourhood adds up to %(whole)s. "
                "Give the numbers of people or households."
            )
            raise listed.refusal(None, template, whole=whole)
    if table.unit is Unit.PEOPLE and totals.sum() > FAR_TOO_MANY * sizes.sum():
        template = _(
            "This table counts %(counted)s people in neighbourhoods that have %(people)s. "
            "Look for subtotals, or for two topics in one table."
        )
        raise listed.refusal(None, template, counted=round(totals.sum()), people=round(sizes.sum()))


def with_estimates(listed: Listed, table: Counts, sizes: Floats, notes: list[Message]) -> Counts:
    """Withheld counts share what a neighbourhood has left, as those cells do elsewhere."""
    withheld = np.array([count is None for count in listed.counts])
    if not withheld.any():
        return table
    values = {"file": excerpt(listed.file), "cells": int(withheld.sum())}
    template = _("Withheld or empty counts in “%(file)s”: %(cells)s. They were taken as 0.")
    if not table.is_local:
        notes.append(Message(template, values))
        return table
    homes, totals = table.columns[AREA], table.summed(AREA, len(sizes))
    judged = (totals > 0) & (np.bincount(homes, withheld, len(sizes)) == 0)
    judged = judged if judged.any() else totals > 0
    is_whole = totals[judged].sum() >= WHOLE * sizes[judged].sum()
    if table.unit is Unit.PEOPLE and (is_whole or set(table.published) == {AREA, GENDER}):
        others = [codes for name, codes in table.columns.items() if name != AREA]
        cells = row_numbers(others, len(homes))[0]
        known = np.bincount(cells, sizes[homes] * ~withheld)
        rates = np.bincount(cells, table.counts) / known.clip(1)
        weights = (rates[cells] + 1e-9) * withheld
        each = (sizes - totals).clip(0) / np.bincount(homes, weights, len(sizes)).clip(1e-12)
        template = _(
            "Withheld or empty counts in “%(file)s”: %(cells)s. They were estimated from what "
            "each neighbourhood had left."
        )
        notes.append(Message(template, values))
        return replace(table, counts=table.counts + weights * each[homes])
    kept = ~withheld | (totals > 0)[homes]
    if not kept.all():
        template = _(
            "Withheld or empty counts in “%(file)s”: %(cells)s. They were taken as 0. Where a "
            "neighbourhood has no figure at all, the shares of the others stand in."
        )
    notes.append(Message(template, values))
    columns = {name: codes[kept] for name, codes in table.columns.items()}
    return replace(table, columns=columns, counts=table.counts[kept])
