import ast
import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import makemessages

CITIZENS = Path("locale/citizens.txt")


class Command(makemessages.Command):
    """Django's command, for what citizens see, and taught how code without Django marks it."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=InputError",
        "--keyword=MailError",
        "--keyword=AddressError",
        "--keyword=Message",
        "--keyword=OutOfTime",
        "--keyword=say",
    ]
    # A guess from a similar sentence is slow to make, and easy to accept by mistake.
    msgmerge_options = [
        *makemessages.Command.msgmerge_options,
        "--no-fuzzy-matching",
        "--add-location=file",
    ]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        ignored = ["benchmarks", "build", "tests"]
        parser.set_defaults(ignore_patterns=ignored, no_wrap=True, no_obsolete=True)

    @cached_property
    def wanted(self) -> dict[Path, list[str]]:
        return citizens_files(CITIZENS)

    def find_files(self, root: str) -> list[Any]:
        return [file for file in super().find_files(root) if Path(file.path) in self.wanted]

    def build_potfiles(self) -> list[str]:
        templates = super().build_potfiles()
        for template in map(Path, templates):
            header, *entries = template.read_text(encoding="utf-8").split("\n\n")
            kept = [header, *filter(self.is_wanted, entries)]
            template.write_text("\n\n".join(kept) + "\n", encoding="utf-8")
        return templates

    def is_wanted(self, entry: str) -> bool:
        places = " ".join(re.findall(r"^#: (.*)", entry, re.MULTILINE))
        for file, line in (place.split(":") for place in places.split()):
            names = self.wanted[Path(file)]
            if not names or any(int(line) in _lines_by_name(file)[name] for name in names):
                return True
        return False


def citizens_files(listing: Path) -> dict[Path, list[str]]:
    """Each file, with the names in it that count. With none, all of it does."""
    root = listing.parents[1]
    found: dict[Path, list[str]] = {}
    left_out: set[Path] = set()
    for line in listing.read_text().splitlines():
        pattern, *names = line.partition("#")[0].split() or [""]
        if pattern.startswith("!"):
            left_out.update(root.glob(pattern[1:]))
        elif pattern:
            if not (files := list(root.glob(pattern))):
                raise CommandError(f"{listing}: there is no {pattern}")
            if names and (gone := set(names) - set(_lines_by_name(str(files[0])))):
                raise CommandError(f"{listing}: {pattern} has no {', '.join(sorted(gone))}")
            found |= dict.fromkeys(files, names)
    return {file: names for file, names in found.items() if file not in left_out}


@cache
def _lines_by_name(file: str) -> dict[str, range]:
    """Of a module's classes, functions, constants and calls."""
    lines = {}
    for node in ast.parse(Path(file).read_bytes()).body:
        span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        match node:
            case (
                ast.ClassDef(name=name)
                | ast.FunctionDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
                | ast.Expr(value=ast.Call(func=ast.Name(id=name)))
            ):
                lines[name] = span
    return lines
