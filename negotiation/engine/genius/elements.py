"""From untrusted bytes to elements, and from their attributes to exact numbers."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from foundation.messages import InputError, _
from foundation.tables.text import check_size, decode, excerpt

MAX_BYTES = 10_000_000

# Bounded, because Fraction("1e999999999") would fill the memory.
_DECIMAL = re.compile(r"[+-]?(\d{1,30}(\.\d{0,60})?|\.\d{1,60})([eE][+-]?0?\d{1,2})?")
_DECIMAL_COMMA = re.compile(r"(?![+-]?[1-9]\d{0,2},\d{3}$)[+-]?\d+,\d+([eE][+-]?\d+)?")
"""Not 1,500, which may as well be fifteen hundred."""
_DECLARES_OTHER = re.compile(
    rb"<\?xml[^>]{0,80}encoding\s*=\s*.(?!utf-?(8|16))|<\0|\0<", re.IGNORECASE
)
_FRACTION = re.compile(r"\d{1,60}/[1-9]\d{0,59}")


def utility_space(data: bytes) -> Element:
    """The element that holds the issues. Tags and attribute names are put in lower case."""
    check_size(len(data), MAX_BYTES)
    if not data.strip():
        raise InputError(_("The file is empty."))
    # An editor that saves in another encoding leaves the declaration as it was. The mark wins.
    is_marked = data.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
    source = decode(data) if is_marked or not _DECLARES_OTHER.match(data) else data
    try:
        root: Element = fromstring(source)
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
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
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
