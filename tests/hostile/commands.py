"""A cheap, valid use of each `cmas` command, and the same with one awkward value in it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import typer.main

from cmas_site.cli import app
from tests.hostile import awkward
from tests.hostile.readers import READERS

FILES = {
    **{"vote.pb": "Pabulib", "seats.cat": "PrefLib", "rounds.csv": "approvals"},
    **{"labels.jsonl": "labels", "problem.json": "knapsack problem", "votes.csv": "comfort votes"},
    **{"steps.csv": "trajectories", "words.toml": "discretiser", "side.xml": "GENIUS"},
    **{"people.csv": "people to seat", "record.zip": "record"},
}
SITE = {"--data": "site"}
USES = {
    "count": {"files": "vote.pb", "--rule": "mes"},
    "explain": {"file": "vote.pb", "--rule": "mes"},
    "verify": {"record": "record.zip"},
    "decide": {"file": "rounds.csv"},
    "labels": {"file": "labels.jsonl", "--out": "out"},
    "allocate": {"file": "problem.json"},
    "policy explain": {"file": "steps.csv", "--discretiser": "words.toml"},
    "policy car": {"--episodes": "10", "--trials": "2", "--discretiser": "car"},
    "deliberate schedule": {"file": "people.csv", "--groups": "1"},
    "deliberate simulate": {
        **{"--runs": "1", "--processes": "1"},
        "--set": ["voters=8", "groups=2", "candidates=4", "seats=2", "max_av_rr=1", "max_cc_ur=1"],
    },
    "negotiate solve": dict.fromkeys(["domain_file", "a_file", "b_file"], "side.xml"),
    "negotiate tournament": {"--people": "2", "--deadline": "2"},
    "comfort evaluate": {"file": "votes.csv"},
    "comfort simulate": {"--size": "10", "--zones": "2", "--days": "1", "--runs": "2"},
    "driving evaluate": {"--levels": "0,0,0", "--episodes": "1"},
    "driving train": {"--rounds": "1"},
    "team summary": {},
    "team ask": {"plan": "fire"},
    "team train": {"out": "out", "--episodes": "1"},
    "lab list": {},
    "lab show": {"name": "schools"},
    "lab example": {"name": "schools", "folder": "example"},
    "lab run": {"name": "schools"},
    "study list": {},
    "study check": {"template": "study.yaml"},
    "study simulate": {"template": "study.yaml", "--out": "out", "--participants": "1"},
    "demo": SITE | {"--port": "0"},
    "serve": SITE | {"--port": "0"},
    "work": SITE | {"--url": "http://localhost"},
    "manage": SITE,
    "backup": SITE | {"file": "out"},
    "restore": SITE | {"file": "record.zip"},
    "move-to-postgresql": SITE,
}
"""Arguments by their names, and options by their flags."""

NOT_UTF8 = "\udcff"  # How Python hands over such a byte.
TEXTS = (*(text for text in awkward.TEXTS if "\0" not in text), NOT_UTF8)  # No shell passes a NUL.
PATHS = (".", "missing/a.csv", "vote.pb", "vote.pb/a.csv", "loop", "empty.csv", "~no such user")


@cache
def root():
    return typer.main.get_command(app)


def every_command(group=None, words=()):
    for word, command in (group or root()).commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, (*words, word))
        else:
            yield " ".join((*words, word)), command


def lay_out_files(folder):
    folder.mkdir(parents=True)
    for name, reader in FILES.items():
        (folder / name).write_bytes(READERS[reader][1])
    (folder / "study.yaml").write_text(
        "title: A\nsteps:\n- {kind: consent, name: a, text: Hello}\n"
    )
    (folder / "empty.csv").touch()
    (folder / "loop").symlink_to("loop")


def values_for(parameter):
    kind = str(parameter.type_descriptor.annotation)
    if parameter.name == "changes":
        from deliberation.engine.simulation.settings import PARAMETERS

        return [*TEXTS, *(f"{key}={value}" for key in PARAMETERS for value in awkward.NUMBERS)]
    if Path.__name__ in kind:
        return [*PATHS, *TEXTS]
    if "str" in kind:
        return [*TEXTS, *awkward.NUMBERS, *PATHS, "a=b", "=", ",,", f"agent={NOT_UTF8},item=\x1b"]
    return [*awkward.NUMBERS, "1", "2", "", NOT_UTF8]


def line(name, changed):
    """A value for a repeatable option goes after those that it has."""
    use = USES[name]
    options, arguments = [], []
    for key, value in (use | changed).items():
        if key in changed and isinstance(use.get(key), list):
            value = [*use[key], value]
        for one in value if isinstance(value, list) else [value]:
            if not key.startswith("--"):
                arguments.append(one)
            else:
                options += [key] if one is True else [key, one]
    return [*name.split(), *options, *(["--", *arguments] if arguments else [])]


def run(words):
    """The exit status and what was printed. Standard output is strict, as in a terminal."""
    out, errors = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(errors):
        try:
            root().main(words, "cmas")
        except SystemExit as leaving:
            status = leaving.code
    return status, out.buffer.getvalue().decode(), errors.getvalue()


def check(words):
    status, out, errors = run(words)
    assert status in (0, 1, 2), f"status {status}"
    assert "\x0b" not in out + errors, "a control character is printed"
    if status == 2:
        assert errors, "no cause is given"
        assert "Usage:" in errors or len(errors) < 2000, f"long: {errors}"
    elif "--json" in words:
        json.loads(out, parse_constant=int)  # NaN is not JSON.
