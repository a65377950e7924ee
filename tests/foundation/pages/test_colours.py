import re

import pytest
from django.conf import settings
from hypothesis import example, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from foundation.pages.colours import contrast, stylesheet
from foundation.pages.forms import ColoursForm

colours = st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())


def tokens_in(rule):
    found = re.findall(r"--([\w-]+): (#\w+);", rule)
    return {name: re.sub(r"^#(.)(.)(.)$", r"#\1\1\2\2\3\3", value) for name, value in found}


_sheet = (settings.ASSETS / "static/css/cmas.css").read_text()
LIGHT, DARK = map(tokens_in, re.findall(r":root \{([^}]*)", _sheet)[:2])


@pytest.mark.parametrize(
    ("colour", "on_white"),
    [("#000000", 21), ("#767676", 4.54), ("#ff0000", 4.0), ("#0000ff", 8.59), ("#00ff00", 1.37)],
)
def test_contrast_gives_the_well_known_ratios(colour, on_white):
    assert contrast(colour, "#ffffff") == pytest.approx(on_white, abs=0.005)


@examples(max_examples=60)
@given(colours, colours)
@example("#777777", "#000000")
@example("#ffffff", "#ffff00")
def test_any_colours_can_be_read_on_every_background_of_both_themes(masthead, accent):
    by_day, by_night = stylesheet(masthead, accent).split("prefers-color-scheme: dark")
    light = LIGHT | tokens_in(by_day)
    for theme in light, light | DARK | tokens_in(by_night):
        grounds = [theme[name] for name in theme if re.search("paper|surface|wash|on-accent", name)]
        for ground in grounds:
            assert contrast(theme["accent"], ground) >= 4.5
            assert contrast(theme["accent-strong"], ground) >= 4.5
        for text in "ink", "ink-soft", "danger", "success", "warning":
            assert contrast(theme[text], theme["accent-wash"]) >= 4.5
    assert contrast(light["brand"], light["on-brand"]) >= 4.5


def test_a_pale_link_colour_is_refused_with_a_shade_that_is_taken():
    [advice] = ColoursForm({"accent": "#FC0"}).errors["accent"]
    assert "hard to read" in advice
    darker = re.search("#[0-9a-f]{6}", advice)[0]
    assert ColoursForm({"accent": darker}).is_valid()
    assert f"--accent: {darker};" in stylesheet("", darker)


@pytest.mark.parametrize("typed", ["red", "#12345", "#123456; }", "#1234567"])
def test_only_a_colour_code_is_taken(typed):
    assert "masthead" in ColoursForm({"masthead": typed}).errors
