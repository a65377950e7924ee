from html import unescape

from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from studies import prose
from studies.definition.design import Design
from studies.definition.variables import DECLINED
from tests.studies.questions.examples import asked, page

MARKUP = ["<b>", "*", "_", "`", "[a](b)", "![](c)", "{{ said }}", "&amp;", "\n\n# ", "|", "x"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join))
def test_a_piped_answer_stays_text(said):
    html = prose.render("You said *{{ said }}*.", {"said": said}, None)
    inner = html.removeprefix("<p>You said <em>").removesuffix("</em>.</p>\n")
    assert "<" not in inner
    assert unescape(inner) == said


def test_piped_answers_are_shown_in_words():
    worded = asked("likert", "mood", points=2, labels=["Sad", "Glad"])
    steps = [page(asked("one", "fruit"), asked("likert", "trust"), worded)]
    scales = [{"name": "s", "items": ["trust"]}]
    design = Design.model_validate({"title": "Piping", "steps": steps, "scales": scales})
    values = {"fruit": "blood_orange", "trust": 7, "mood": 2, "s": 10 / 3}
    values |= {"a__b": 0.125, "no": DECLINED, "ok": True}
    text = " ".join(f"{{{{ {name} }}}}" for name in values)
    assert prose.names_in(text) == list(values)
    shown = prose.render(text, values, None, design, inline=True)
    assert shown == "Blood orange 7 Glad 3.33 0.125 (no answer) yes"
    assert prose.render("{{ fruit }}", None, None, inline=True) == "[fruit]"


def test_text_can_run_nothing_load_nothing_and_send_no_answer_away():
    text = (
        "# Title\n<script>x</script> [a](javascript:x) ![b](https://example.org/b.png) "
        "[c](https://example.org/?{{said}})\n\n| d |\n|--:|\n| e |"
    )
    html = prose.render(text, {"said": "secret"}, None)
    for unwanted in ("<script", 'href="javascript', "<img", "secret", "style=", "<h1"):
        assert unwanted not in html
    for wanted in ("<h2>Title", "<td>e", 'rel="noopener noreferrer">c</a>'):
        assert wanted in html


def test_a_label_has_no_formatting():
    assert prose.plain("How **old**\nare you?\n\n![A cake](cake)") == "How old are you? A cake"
    assert prose.plain("1. Is 2 < 3?") == "1. Is 2 < 3?"


def test_a_piped_number_is_written_as_the_reader_writes_it():
    with translation.override("de"):
        assert prose.plain("{{ fare }}", {"fare": 1.125}) == "1,125"
