import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tests.prepared import ROOT, clean_environment

PACKAGES = ("cmas_site", "elections", "foundation")


def test_the_wheel_holds_every_template_style_and_translation(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    for folder in ("templates", "static", "locale"):
        files = [file for file in (ROOT / folder).rglob("*") if file.is_file()]
        assert files
        assert {f"cmas_site/{file.relative_to(ROOT).as_posix()}" for file in files} <= held


def test_every_dependency_is_pinned_to_an_allowed_version_and_no_host_is_named():
    text = (ROOT / "requirements.txt").read_text()
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(
        Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]
    ):
        assert needed.name in pins, "Run the command at the top of requirements.txt"
        assert pins[needed.name] in needed.specifier
    assert "://" not in text


@pytest.mark.skipif(
    not shutil.which("xgettext") and os.environ.get("CI") != "true", reason="needs GNU gettext"
)
def test_listed_sentences_are_extracted_from_templates_views_and_code_without_django(tmp_path):
    for folder in (*PACKAGES, "templates", "locale"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    shutil.rmtree(tmp_path / "locale/pl")
    listed = [
        "templates/base.html",
        "foundation/messages.py",
        "foundation/tables/*",
        "!foundation/tables/text.py",
    ]
    listed.append("elections/forms/codes.py CodeForm")
    (tmp_path / "locale/citizens.txt").write_text("\n".join(listed))
    result = subprocess.run(
        [sys.executable, "-m", "cmas_site", "manage", "makemessages", "--locale=pl", "--no-wrap"],
        cwd=tmp_path,
        env=clean_environment(CMAS_DATA=str(tmp_path / "data")),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    catalogue = (tmp_path / "locale/pl/LC_MESSAGES/django.po").read_text()
    for sentence in ("Skip to the main content", "Enter your code.", "Line %(line)s"):
        assert f'msgid "{sentence}' in catalogue
    for sentence in ("The settings are saved.", "The file is too big.", "A receipt number has"):
        assert f'msgid "{sentence}' not in catalogue
