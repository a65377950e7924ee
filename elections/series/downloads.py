"""A series as spreadsheets."""

from collections.abc import Iterator

from django.http import FileResponse

from elections.models import Approval, Series, SeriesRound
from elections.series.deciding import step_of
from foundation.downloads import table_file
from foundation.tables.writing import Cell


def decisions(series: Series) -> FileResponse:
    header = "round title decided_at option approvals weight chosen chosen_by_majority"
    return table_file(f"series-{series.key}-decisions.csv", header.split(), _standings(series))


def _standings(series: Series) -> Iterator[list[Cell]]:
    names = dict(series.options.values_list("pk", "name"))
    for round in series.rounds.filter(state=SeriesRound.State.DECIDED).iterator():
        assert round.decided_at
        when = round.decided_at.isoformat(timespec="seconds")
        for key, standing in step_of(round).standings.items():
            option = int(key)
            support: list[Cell] = [names[option], standing.supporters, int(standing.weight)]
            chosen = [option == round.winner_id, option == round.majority_winner_id]
            yield [round.number, round.title, when, *support, *chosen]


def approvals(series: Series) -> FileResponse:
    """Only for a series whose members were told that their approvals carry their names."""
    names = dict(series.options.values_list("pk", "name"))
    given = Approval.objects.filter(round__series=series, round__state=SeriesRound.State.DECIDED)
    columns = given.order_by("round__number", "member_id").values_list(
        "round__number", "member__name", "options", "weight"
    )
    rows = (
        (number, member, names[option], weight)
        for number, member, options, weight in columns.iterator()
        for option in options
    )
    header = ["round", "voter", "alternative", "weight"]
    return table_file(f"series-{series.key}-approvals.csv", header, rows)
