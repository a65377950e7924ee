"""Each reader of files and typed text, with a small valid input to damage."""

import io
import json
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import partial
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from PIL import Image

from allocations.engine.files import read_json, read_sheet
from allocations.engine.kinds import KINDS
from budgets.engine.geography.geojson import read_areas
from budgets.engine.moving_in.markup import plain_text
from budgets.engine.moving_in.reading import read_export
from comfort.engine.control.people_file import read_people as read_occupants
from comfort.engine.learning.reading import read_votes
from comfort.engine.readings.doubts import Unclear
from comfort.engine.readings.reading import read_log
from deliberation.engine.people import read_people
from elections.engine.formats import read_election
from elections.engine.formats.options import read_options
from elections.engine.record.archive import read_archive
from elections.engine.rolls.reading import read_roll
from elections.engine.sequential.approval_table import read_approvals
from elections.engine.sequential.labels import read_labels
from explanations.engine.policies.files import read_discretiser, read_trajectories
from explanations.engine.teams.plans import read_plan
from foundation.access.invitees import read_invitees
from foundation.pages.markdown import to_html
from foundation.pictures import reencode
from foundation.tables import read_table
from foundation.tables.writing import write_csv, write_xlsx
from lab.delegation.engine import files as delegation
from lab.evacuation.engine import reading as evacuation
from lab.population.engine.electorate.options import projects_of, read_offers
from lab.population.engine.example import example as made_up_town
from lab.population.engine.reading import read_census
from lab.schools.engine.reading import read_city
from lab.teams.engine.reading import read_tables as read_team_tables
from negotiation.engine import genius
from studies.files import read_study_file
from studies.media.formats import prepare
from tests.elections.factories import PABULIB
from tests.hostile.awkward import ROOT
from tests.hostile.damage import zipped
from tests.lab.schools import towns

PREFLIB = """# NUMBER ALTERNATIVES: 3
# NUMBER VOTERS: 3
# NUMBER CATEGORIES: 2
# ALTERNATIVE NAME 1: Pool
# ALTERNATIVE NAME 2: Park
# ALTERNATIVE NAME 3: Bench
2: {1,2},3
1: 3,{1,2}
"""
ABC = "profile:\n- [0, 1]\n- [2]\nnum_cand: 3\nvoter_weights: [1, 2]\ncommitteesize: 2\n"
AREAS = """{"type": "FeatureCollection", "features": [{"type": "Feature",
"properties": {"name": "North"}, "geometry": {"type": "Polygon",
"coordinates": [[[20, 50], [20.1, 50], [20.1, 50.1], [20, 50]]]}}]}"""
PROFILE = """<utility_space><objective index="0" name="root">
<issue index="1" name="Day" type="discrete"><item index="1" value="Mon" evaluation="1"/>
<item index="2" value="Tue" evaluation="2"/></issue>
<issue index="2" name="Pay" type="integer" lowerbound="1" upperbound="5">
<evaluator ftype="linear" slope="0.25" offset="0"/></issue>
<weight index="1" value="0.4"/><weight index="2" value="0.6"/></objective>
<reservation value="0.1"/><discount_factor value="1"/></utility_space>"""
LABELS = '{"rater": "a", "prompt": "p", "chosen": "x", "rejected": ["y"]}\n' * 2
DISCRETISER = """[predicates.speed]
cuts = [1.5]
values = {slow = "it is slow", fast = "it is fast"}
[actions]
go = "goes"
"""
STEPS = "episode,step,action,reward,speed\n1,0,go,1,1\n1,1,stop,0.5,2\n2,0,go,0,2\n"
LOG = "Time,Studio (°C)\n2026-01-15T10:00+01:00,21.5\n2026-01-15 10:30,22\n"
VOTES = "person,preference,split,air_temp_c,seq\na,cooler,train,25,1\na,warmer,test,19,2\n"
ROLL = "name,email,date of birth,district\nAnn,a@example.org,1970-01-31,N\nBo,,3 May 1980,S\n"
TEAM_AGENTS = "agent,accuracy,habit\nAsh,0.6,0.7\nElm,0.5,0\n"
TEAM_VOTES = "attempt,step,agent,vote,chosen,success\n1,1,a,x,x,yes\n1,1,b,y,,\n"
OCCUPANTS = "morning,afternoon,evening,arrives,leaves\n21,22.5,21,8,17\n"
DELEGATION = {
    "agents.csv": "agent,failure,skill\nDesk,,\nLegal,0.5,\nCrew,,novice\n",
    "dependencies.csv": "agent,partners\nDesk,Legal + Crew\nDesk,Crew\nLegal,Crew\n",
}


def _delegation(file, data):
    return delegation.read({n: text.encode() for n, text in DELEGATION.items()} | {file: data})


def _offers(data):
    offers, levels = read_offers({"options.csv": data}), {"age": ["65+"]}
    return projects_of(offers, {"n": "North"}, levels, needs_cost=True, anywhere=False)


def _log(data):
    clock, now = ZoneInfo("Europe/Berlin"), datetime(2026, 6, 1, tzinfo=UTC)
    try:
        return read_log(io.BytesIO(data), "log.csv", {"k": "Studio"}, clock, now, {})
    except Unclear as asking:
        return asking.questions


def _study(data):
    (file := read_study_file(data)).check()
    return file.design


def _invitees(text):
    with suppress(ValidationError):  # It serves a form field.
        read_invitees(text)


def _typed(read):
    """As a form would hand it over."""
    return lambda data: read(data.decode(errors="replace").replace("\0", ""))


def _written(write, header, rows):
    write(file := io.BytesIO(), header, rows)
    return file.getvalue()


def _picture(kind):
    Image.new("RGB", (4, 3), "teal").save(file := io.BytesIO(), kind)
    return file.getvalue()


def _named(read, filename, *more, **options):
    return lambda data: read(data, filename, *more, **options)


def _text_readers():
    yield "Pabulib", _named(read_election, "a.pb", with_homes=True), PABULIB
    yield "PrefLib", _named(read_election, "a.cat"), PREFLIB
    yield "abcvoting", _named(read_election, "a.yaml"), ABC
    yield "ballot grid", _named(read_election, "a.csv"), "voter,Pool,Park\na,1,0\nb,1,1\nc,0,1\n"
    yield "ballot lists", _named(read_election, "a.csv"), 'voter,vote\na,"Pool;Park"\nb,Pool\n'
    yield "options", _named(read_options, "a.csv", needs_cost=True), "id,title,cost\n1,Pool,60\n"
    profile = (
        "Ward,Total,Women,Men,Age: 0-17,Age: 18+\nA,9,4,5,c,7\nB,6,3,3,1,5\nTotal,15,7,8,3,12\n"
    )
    yield "area profile", lambda data: read_census({"a.csv": data}), profile
    yield "lab options", _offers, "title,cost,ward,appeals to\nPool,60,North,65+\nPark,40,,\n"
    yield "roll", lambda data: list(read_roll(data, "a.csv", date(2026, 6, 1))), ROLL
    yield "approvals", _named(read_approvals, "a.csv"), "round,voter,alternative,weight\n1,a,x,2\n"
    yield "labels", read_labels, LABELS
    yield "people to seat", _named(read_people, "a.csv", ["age"]), "id,age\n1,30\n2,41\n"
    yield "districts", read_areas, AREAS
    yield "sensor log", _log, LOG
    yield "comfort votes", _named(read_votes, "a.csv"), VOTES
    yield "occupants", _named(read_occupants, "a.csv"), OCCUPANTS
    yield "team agents", lambda data: read_team_tables({"agents.csv": data}), TEAM_AGENTS
    yield "team votes", lambda data: read_team_tables({"votes.csv": data}), TEAM_VOTES
    yield "GENIUS", lambda data: genius.read_profile(data, genius.read_domain(data)), PROFILE
    spec = read_discretiser(DISCRETISER.encode())
    yield "trajectories", _named(read_trajectories, "a.csv", spec), STEPS
    steps = partial(read_trajectories, STEPS.encode(), "a.csv")
    yield "discretiser", lambda data: steps(read_discretiser(data)), DISCRETISER
    room = evacuation.example()["room.csv"].decode()
    yield "room", lambda data: evacuation.read_room({"room.csv": data}), room
    city = towns.road(nodes=towns.NODES)
    for name, table in city.items():
        yield f"city's {name}", lambda data, n=name: read_city(city | {n: data}), table.decode()
    town = made_up_town()
    for name in ("neighbourhoods.csv", "region_age_travel.csv", "region_family_children.csv"):
        yield (
            f"town's {name}",
            lambda data, n=name: read_census(town | {n: data}),
            town[name].decode(),
        )
    for file, text in DELEGATION.items():
        yield f"delegation {file}", partial(_delegation, file), text
    yield "plan", _typed(partial(read_plan, tasks=["fire"], agents=["a", "b"])), "fire by a+b"
    yield "invitees", _typed(_invitees), "Ann <a@example.org>\nBo, b@example.org\n"
    yield "Markdown", _typed(to_html), "# A\n\n* [b](https://example.org)\n\n> **c** `d`\n"
    yield "imported HTML", _typed(plain_text), '<p>A &#38; <a href="https://example.org">b</a></p>'
    for name, kind in KINDS.items():
        yield f"{name} problem", read_json, json.dumps(kind.example)
        sheet = kind.sheets[0]
        rows, names = kind.example[sheet.name], [column.name for column in sheet.columns]
        table = _written(write_csv, names, [[row.get(name) for name in names] for row in rows])
        yield f"{name} list", partial(read_sheet, sheet, filename="a.csv"), table.decode()
    for file in sorted((ROOT / "tests/budgets/moving_in/samples").glob("*.csv")):
        read = _named(read_export, "a.csv", as_projects="proposals" not in file.name)
        yield file.stem, read, file.read_text()
    for file in sorted((ROOT / "studies/ready_made").glob("*.yaml")):
        yield f"{file.stem} study", _study, file.read_text()


READERS = {name: (read, text.encode()) for name, read, text in _text_readers()} | {
    "XLSX": (_named(read_table, "a.xlsx"), _written(write_xlsx, ["a", "b"], [["x", 1.5]])),
    "record": (lambda data: list(read_archive(io.BytesIO(data))), zipped({"ballots.pb": b"META"})),
    "PNG": (lambda data: reencode(io.BytesIO(data)), _picture("PNG")),
    "JPEG": (lambda data: reencode(io.BytesIO(data)), _picture("JPEG")),
    "WebP": (lambda data: reencode(io.BytesIO(data), as_photograph=True), _picture("WEBP")),
    "GIF": (lambda data: prepare(io.BytesIO(data)), _picture("GIF")),
}
