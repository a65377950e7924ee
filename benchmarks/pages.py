"""Server time for the pages about a result, beside the sign-in page, which does next to nothing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measuring import CITIES, Inputs, Row, timed
from benchmarks.own_site import start_site

type Request = tuple[str, dict[str, str] | None]


def run(inputs: Inputs) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        start_site(folder)
        bare = milliseconds(("/sign-in/", None))
        for city in CITIES:
            for name, request in requests_for(_published(inputs.city(city))).items():
                yield Row(f"{name}: {city}", milliseconds(request), "the sign-in page", bare, "ms")


def requests_for(explained: Any) -> dict[str, Request]:
    """The heaviest of each kind: a loser stands through every round, and a ballot ticks all."""
    winner, loser = (explained.options[k] for k in (explained.winners[-1], explained.losers[0]))
    everything = {f"mark-{option.pk}": "1" for option in explained.options.values()}
    made_up = explained.url("made_up_ballot")
    return {
        "Result": (explained.result_url, None),
        "All reasons": (explained.url("options"), None),
        "A winner": (explained.option_url(winner.key), None),
        "A loser": (explained.option_url(loser.key), None),
        "A pair": (f"{explained.url('compare')}?one={winner.pk}&other={loser.pk}", None),
        "Making up a ballot": (made_up, None),
        "A ballot with every option": (made_up, everything | {"follow": ""}),
        "Replay": (explained.url("replay"), None),
        "Flow of money": (explained.url("flow"), None),
        "Was it fair?": (explained.url("fair"), None),
        "Report": (explained.url("report"), None),
    }


def _published(path: Path) -> Any:
    """With all stored but the search, which is run only for the loser whose page is timed."""
    from elections.actions.importing import start_upload
    from elections.actions.phases import publish_election
    from elections.models import Result
    from elections.queries import profile_of
    from explanations.actions import search_what_ifs
    from explanations.engine.votes.what_if import what_it_would_take
    from explanations.models import WHAT_IF_JSON
    from explanations.queries import Explained
    from foundation.access.models import Organisation, User
    from foundation.jobs.models import Job
    from foundation.jobs.running import run_job

    owner = User.objects.get()
    upload = start_upload(Organisation.objects.get(), owner, "", path.name, path.read_bytes())
    queued = Job.objects.filter(state="queued").exclude(function__endswith=search_what_ifs.__name__)
    while job := queued.order_by("created_at").first():
        run_job.call(str(job.pk))
    upload.refresh_from_db()
    publish_election(upload.election, owner)
    explained = Explained(Result.objects.get(official=True, contest__election=upload.election))
    key = explained.losers[0]
    figures = what_it_would_take(profile_of(explained.contest), explained.count.method, key)
    as_json = WHAT_IF_JSON.dump_python(figures, mode="json")
    explained.result.reasons.filter(key=key).update(what_if_json=as_json)
    return explained


def milliseconds(request: Request) -> float:
    """Through every middleware, compression included."""
    from django.test import Client

    client, (url, data) = Client(headers={"host": "localhost", "accept-encoding": "gzip"}), request
    send = partial(client.get, url) if data is None else partial(client.post, url, data)
    seconds, response = timed(send, repeats=11)
    if response.status_code != 200:
        raise SystemExit(f"{url} answered {response.status_code}")
    return 1000 * seconds
