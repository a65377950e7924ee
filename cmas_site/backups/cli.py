import json
from pathlib import Path
from typing import Annotated

import typer

from cmas_site.data_folder import DataFolder
from foundation.terminal import AsJson, printable, refusing_bad_input

commands = typer.Typer()

Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The site's data folder.")]


@commands.command()
def backup(file: Path, data: Data = None, as_json: AsJson = False) -> None:
    """Copy a site, running or not, into one file."""
    from cmas_site.backups.making import back_up

    with refusing_bad_input():
        manifest = back_up(DataFolder.for_real_use(data), file)
    if as_json:
        print(json.dumps({"file": str(file), **manifest.model_dump(mode="json")}))
        return
    name = printable(file)
    print(f"Backed up to {name}. It holds personal data and the secret key: keep it private.")
    if manifest.unshuffled_votes:
        print("\nThese votes are open or not yet counted:", *_listed(manifest.unshuffled_votes))
        print(
            "Whoever reads this backup can see their running totals. With a second backup, they\n"
            "may be able to tell how someone voted. Delete it once these votes are counted."
        )


@commands.command()
def restore(file: Path, data: Data = None, as_json: AsJson = False) -> None:
    """Go back to a backup. A running server pauses, then serves what was restored."""
    from cmas_site.backups import restoring

    with refusing_bad_input():
        folder = DataFolder.for_real_use(data)
        manifest, safety = restoring.restore(folder, file)
    if as_json:
        replaced = str(safety) if safety else None
        print(json.dumps({"replaced": replaced, **manifest.model_dump(mode="json")}))
        return
    print(f"Restored {printable(folder.path)} as it was at {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    print("Anyone who was erased or removed since then is back: erase or remove them again.")
    if safety:
        print(f"What it replaced is in {printable(safety)}. Delete that folder once you are sure.")
    if manifest.unshuffled_votes:
        print("\nThese votes were open or not yet counted:", *_listed(manifest.unshuffled_votes))
        print(
            "Ballots cast since the backup are gone, and their codes work again. Tell the voters."
        )


@commands.command()
def move_to_postgresql(data: Data = None, as_json: AsJson = False) -> None:
    """Copy a stopped site from SQLite to the empty database in DATABASE_URL, and check each row."""
    from cmas_site.backups.moving import move

    with refusing_bad_input():
        folder = DataFolder.for_real_use(data)
        rows = move(folder)
    if as_json:
        print(json.dumps({"rows": rows, "left_behind": str(folder.database)}))
        return
    print(f"Moved {sum(rows.values()):,} rows in {len(rows)} tables, and compared every one.")
    print("From now on, give every command the same DATABASE_URL and the same data folder.")
    print(f"{printable(folder.database)} still holds the old copy. Delete it once you are sure.")


def _listed(titles: list[str]) -> list[str]:
    return [f"\n  {printable(title)}" for title in titles]
