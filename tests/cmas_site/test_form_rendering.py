from django import forms
from django.forms.renderers import DjangoTemplates

from cmas_site.form_rendering import Renderer


def test_a_select_is_drawn_as_django_draws_it():
    choices = [("", ""), (1000, "<b>"), ("A & B", [('"', 1000), ("z", "Z")])]
    select = forms.Select({"required": True}, choices)
    ours, stock = (select.render("n", "z", renderer=r) for r in (Renderer(), DjangoTemplates()))
    assert ours.split() == stock.split()
    assert '<option value="z" selected>' in ours
