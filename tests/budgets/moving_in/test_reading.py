from datetime import UTC, datetime
from fractions import Fraction
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from budgets.engine.moving_in.dates import read_dates
from budgets.engine.moving_in.markup import plain_text
from foundation.messages import InputError
from tests.budgets.moving_in.exports import read, sample

wall = datetime.fromisoformat


def test_decidim_proposals():
    pond, benches, tower, amendment, slide = read(sample("decidim-proposals")).items
    assert (pond.title, pond.text) == ("A pond", "Water & ducks\n\n• deep")
    assert (pond.category, pond.district, pond.spot) == ("Parks", "North", (41.38, 2.17))
    assert (pond.standing, pond.cost, pond.supports) == ("admitted", Fraction(24001, 2), 1204)
    assert (benches.title, benches.text, benches.reason) == ("Més bancs", "- a l’ombra", "")
    assert benches.created_at == datetime(2024, 3, 2, 17, tzinfo=UTC)
    assert (tower.standing, tower.reason, slide.standing) == ("rejected", "Too dear.", "withdrawn")
    assert amendment.left_out
    assert read(sample("decidim-proposals"), language="ca").items[0].title == "Un estany"


def test_decidim_before_titles_were_translated():
    [item] = read("id;title;body;state;supports\n4;A pond;Wet;evaluating;7\n").items
    assert (item.title, item.text, item.supports, item.standing) == ("A pond", "Wet", 7, "sent")


def test_consul_investments_in_both_languages():
    english = read(sample("consul-investments")).items
    assert [(one.standing, one.cost) for one in english] == [
        ("admitted", 12000),
        ("rejected", None),
        ("sent", None),
    ]
    spanish = (
        "ID,Título,Apoyos,Ámbito de actuación,Viabilidad,Ev. Fin.,Seleccionado\n"
        "21,A pond,88,North,Viable (12.000 €),Sí,Sí\n22,A tower,4,South,Inviable,Sí,No\n"
    )
    assert read(spanish).items == english[:2]


def test_consul_repeats_a_proposal_for_each_comment_and_no_address_is_read():
    items = read(sample("consul-proposals")).items
    assert [one.text for one in items] == ["For ducks", "For views"]
    assert "@" not in repr(items)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("41.38", "141.38", "Line 2: .*latitude"),
        ("41.38", "", "Line 2: Give both"),
        ("1204", "many", "Line 2: .*whole number"),
        ("12000.5", "-4", "Line 2: A cost"),
        ("\n13;", "\n11;", "Line 4: .*same id as line 2"),
        ("\n13;", "\n;", "Line 4: .*no id"),
        ("2024-04-01", "04/01/2024", "Line 4: .*date"),
        ("id;category/id", "number;category/id", "not the headings"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(sample("decidim-proposals").replace(old, new))


@settings(max_examples=25)
@given(
    st.datetimes(wall("2000-01-01"), wall("2099-01-01")),
    st.sampled_from(["%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M", "%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p"]),
)
def test_a_column_settles_the_order_of_day_and_month(when, spelling):
    moments = [when.replace(second=0, microsecond=0), wall("2024-05-31")]
    cells = [(1, moment.strftime(spelling)) for moment in moments]
    assert read_dates(cells, day_first=False) == moments


@settings(max_examples=25)
@given(st.lists(st.text("a<>&;\"'é#1", min_size=1), min_size=1, max_size=3))
def test_paragraphs_come_back_as_they_were_typed(paragraphs):
    html = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    assert plain_text(html) == "\n\n".join(paragraphs)


def test_links_are_kept_scripts_are_not_and_plain_text_is_left_alone():
    html = '<a href="https://example.org/plan">Plan</a><script>alert(1)</script>'
    assert plain_text(html) == "Plan (https://example.org/plan)"
    assert plain_text("if a <b then\nc") == "if a <b then\nc"
