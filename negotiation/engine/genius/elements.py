"""From untrusted bytes to elements, and from their attributes to exact numbers."""

import re
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from foundation.messages import InputError, _
from foundation.tables.text import check_size, excerpt

MAX_BYTES = 10_000_000

# Bounded, because Fraction("1e999999999") would fill the memory.
_DECIMAL = re.compile(r"[+-]?(\d{1,30}(\.\d{0,60})?|\.\d{1,60})([eE][+-]?0?\d{1,2})?")
_FRACTION = re.compile(r"\d{1,60}/[1-9]\d{0,59}")


def utility_space(data: bytes) -> Element:
    """The element that holds the issues. Tags and attribute names are put in lower case."""
    check_size(len(data), MAX_BYTES)
    if not data.strip():
        raise InputError(_("The file is empty."))
    try:
        root: Element = fromstring(data)
    except ParseError as error:
        raise InputError(
            _("This is not well-formed XML: %(why)s, at character %(column)s."),
            line=error.position[0],
            why=ErrorString(error.code),
            column=error.position[1] + 1,
        ) from None
    except DefusedXmlException:
        raise InputError(_("The file defines XML entities, which are not safe to read.")) from None
    except (LookupError, ValueError):
        raise InputError(_("The file's encoding cannot be read. Save it again as UTF-8.")) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
        element.attrib = {key.lower(): value for key, value in element.items()}
    spaces = list(root.iter("utility_space"))
    if len(spaces) != 1:
        raise InputError(_("This is not a GENIUS domain or profile: it needs one <utility_space>."))
    return spaces[0]


def at_most_one(parent: Element, tag: str) -> Element | None:
    found = list(parent.iter(tag))
    if len(found) > 1:
        raise InputError(_("<%(tag)s> is given twice where there can be only one."), tag=tag)
    return found[0] if found else None


def number(element: Element, attribute: str, place: str) -> Fraction:
    """The attribute as written, not as the nearest float. `place` is for the message."""
    text = element.get(attribute, "").strip()
    if not text:
        raise InputError(
            _("%(place)s has no %(attribute)s."), place=excerpt(place), attribute=attribute
        )
    if not _DECIMAL.fullmatch(text):
        raise InputError(
            _("The %(attribute)s of %(place)s is “%(text)s”. Write a number, such as 12 or 0.25."),
            attribute=attribute,
            place=excerpt(place),
            text=excerpt(text),
        )
    return Fraction(text)


def share(element: Element, place: str) -> Fraction:
    """A weight or reservation value: the fraction we wrote beside it, unless it has been edited."""
    value, exact = number(element, "value", place), element.get("fraction", "")
    if _FRACTION.fullmatch(exact) and float(Fraction(exact)) == float(value):
        return Fraction(exact)
    return value
