import ast
import gettext
import re
from functools import cache

import pytest
from babel import Locale
from babel.messages.pofile import read_po
from django.utils import translation

from cmas_site.management.commands.makemessages import CITIZENS, citizens_files
from foundation.languages import ENGLISH, OFFERED
from tests.foundation.languages.watching import untranslated
from tests.prepared import ROOT

TRANSLATED = sorted(OFFERED.keys() - {ENGLISH})
PLACEHOLDER = re.compile(r"%\(\w+\)\w|%[sd]|\{\w*\}")
TAG = re.compile(r"</?[a-z][^>]*>")


@cache
def messages(language):
    with (ROOT / "locale" / language / "LC_MESSAGES/django.po").open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file) if each.id}


@cache
def compiled(language):
    return gettext.translation("django", ROOT / "locale", [language])


def faults(source, text):
    if not text:
        yield "is empty"
    if set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(source)):
        yield "has other placeholders"
    if sorted(TAG.findall(text)) != sorted(TAG.findall(source)):
        yield "has other tags"
    if PLACEHOLDER.search(source) and "%" in PLACEHOLDER.sub("", text.replace("%%", "")):
        yield "has a lone %"
    if '"' in text and '"' not in source:
        yield "has a quotation mark that would end an attribute"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_safely_and_compiled(language):
    assert messages(language).keys() == messages("pl").keys()
    found, built = [], compiled(language)._catalog
    for (context, source), message in messages(language).items():
        prefix = f"{context}\x04" if context else ""
        if message.pluralizable:
            texts = {(prefix + source[0], form): text for form, text in enumerate(message.string)}
            # A singular may spell its number out, or show it as the plural does.
            found += [(source, f) for text in message.string[1:] for f in faults(source[1], text)]
            if all(any(faults(either, message.string[0])) for either in source):
                found.append((source, "has a faulty singular"))
        else:
            texts = {prefix + source: message.string}
            found += [(source, fault) for fault in faults(source, message.string)]
        found += [(key, "is not compiled") for key, text in texts.items() if built.get(key) != text]
    assert found == []


@pytest.mark.parametrize(
    ("source", "text"),
    [("Hi", ""), ("%(a)s", "%(b)s"), ("<b>x</b>", "<b>x"), ("%(a)s%%", "%(a)s %"), ("a", '"a"')],
)
def test_a_faulty_translation_is_noticed(source, text):
    assert len(list(faults(source, text))) == 1


@pytest.mark.parametrize("language", TRANSLATED)
def test_plural_forms_follow_the_unicode_rules(language):
    categories = ["one", "few", "many"] if language == "pl" else ["one", "other"]
    rule = Locale(language).plural_form
    for number in range(1200):
        assert categories[compiled(language).plural(number)] == rule(number)


def test_polish_counts_votes_in_three_ways():
    with translation.override("pl"):
        words = [
            translation.ngettext("%(number)s vote", "%(number)s votes", n).split()[-1]
            for n in (1, 2, 5, 12, 22, 0)
        ]
    assert words == ["głos", "głosy", "głosów", "głosów", "głosy", "głosów"]


def test_a_message_that_no_catalogue_has_is_noticed():
    with translation.override("pl"), untranslated("pl") as missed:
        translation.gettext("Page not found")
        translation.gettext("Brand new")
        translation.ngettext("One new", "Many new", 3)
    assert missed == {"Brand new", "One new"}


def unmarked_words(template):
    marked = r"{% (blocktranslate|comment)\b.*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}"
    html = re.sub(marked, "|", template, flags=re.DOTALL)
    spoken = re.findall(r'\b(?:aria-label|alt|title|placeholder)="([^"]*)"', html)
    text = re.sub(r"<(code|pre)\b.*?</\1>|<[^>]*>|&\w+;|data-[\w-]+", "|", html, flags=re.DOTALL)
    return re.findall(r"\b[A-Za-z][a-z]{2,}\b", " ".join([text, *spoken]))


def test_citizens_templates_have_no_words_outside_the_catalogue():
    files = [file for file in citizens_files(ROOT / CITIZENS) if file.suffix == ".html"]
    assert len(files) > 200
    assert {file: words for file in files if (words := unmarked_words(file.read_text()))} == {}
    assert unmarked_words('<a title="Home">{% translate "Go" %} back</a>') == ["back", "Home"]


def test_no_message_hides_in_an_f_string_where_xgettext_would_miss_it():
    files = [file for file in citizens_files(ROOT / CITIZENS) if file.suffix == ".py"]
    suspects = [file for file in files if re.search(r"\{[^}\n]*(text|_|say)\(", file.read_text())]
    hidden = [
        f"{file}:{node.lineno}"
        for file in suspects
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.FormattedValue)
        and re.search(r"""(gettext|\b_|\bsay)\(['"]""", ast.unparse(node))
    ]
    assert hidden == []
