import pytest
from django.core.exceptions import ValidationError

from foundation.parameter_fields import field_for
from foundation.parameters import Parameter


@pytest.mark.parametrize("typed", ["", "many", "0", "2.5", "20001"])
def test_every_refusal_of_a_number_states_its_range(typed):
    field = field_for(Parameter("People", "How many.", 10, 1, 20_000))
    assert field.help_text == "How many. From 1 to 20,000."
    with pytest.raises(ValidationError) as refused:
        field.clean(typed)
    assert refused.value.messages == ["Enter a whole number from 1 to 20,000."]


def test_a_share_takes_decimals():
    field = field_for(Parameter("Share", "", 0.5, 0, 0.75))
    assert (field.help_text, field.clean("0.25")) == ("From 0 to 0.75.", 0.25)
