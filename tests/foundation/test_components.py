"""The parts of a page that every app shares."""

import re
from html import unescape

import pytest
from django import forms
from django.core.paginator import Paginator
from django.template.loader import render_to_string
from django.test import RequestFactory


def drawn(name, address, **context):
    return render_to_string(f"components/{name}.html", context, RequestFactory().get(address))


def links(html):
    return [unescape(href) for href in re.findall(r'href="([^"]*)"', html)]


@pytest.mark.parametrize(
    ("number", "options", "expected"),
    [
        (1, {}, ["/list/?q=a&page=2"]),
        (3, {}, ["/list/?q=a&page=2"]),
        (2, {"anchor": "end"}, ["/list/?q=a&page=1#end", "/list/?q=a&page=3#end"]),
        (1, {"second": True}, ["/list/?q=a&more=2"]),
        (1, {"shuffle": "x"}, ["/list/?q=a&page=2&shuffle=x"]),
    ],
)
def test_the_pager_keeps_the_search(number, options, expected):
    html = drawn("pager", "/list/?q=a", page=Paginator("abc", 1).page(number), **options)
    assert links(html) == expected
    assert f"Page {number} of 3" in html


@pytest.mark.parametrize(
    ("address", "marks"), [("/ideas/", ["page"]), ("/ideas/7/", ["true"]), ("/map/", [])]
)
def test_a_tab_is_marked_on_its_page_and_on_those_below(address, marks):
    html = drawn("tab", address, href="/ideas/", holds="/ideas/", text="Ideas")
    assert re.findall(r'aria-current="(\w+)"', html) == marks


@pytest.mark.parametrize(("label", "start"), [("Title", "Title: This"), ("Why?", "Why? This")])
def test_the_error_summary_puts_no_colon_after_a_question(label, start):
    form = forms.Form({})
    form.fields["answer"] = forms.CharField(label=label)
    assert f">{start} field" in render_to_string("forms/error_summary.html", {"form": form})
