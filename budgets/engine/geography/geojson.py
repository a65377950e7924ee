"""District outlines from GeoJSON (RFC 7946, and the 2008 form that names its coordinates)."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from foundation.messages import InputError, _
from foundation.tables.text import check_size, decode, excerpt

MAX_BYTES = 20_000_000
MAX_POINTS = 250_000
MAX_RINGS = 5_000
MAX_NESTING = 5
MAX_NAME = 200

# WGS 84, and the datums of Europe, America and Australasia that are within two metres of it.
_DEGREES = re.compile(r"(CRS:?84h?|\D(4326|4979|4258|4269|4283|7844|4167|4674))$", re.IGNORECASE)
_NAME_WORDS = ("name", "nombre", "nome", "nom", "naam", "navn", "namn", "nimi", "nazwa", "nazev")

type Rings = list[NDArray[np.float64]]
"""A polygon: its outer ring, then its holes. A row is a longitude and a latitude."""


@dataclass(frozen=True)
class Area:
    name: str
    polygons: list[Rings]


@dataclass(frozen=True)
class Feature:
    number: int
    properties: dict[str, str]
    polygons: list[Rings]


@dataclass(frozen=True)
class Shapes:
    features: list[Feature]
    skipped: int
    """Features with no area, such as points and lines."""

    def names(self) -> dict[str, list[str]]:
        """The distinct values of each property that every shape has, the likeliest name first."""
        shared = {
            key: list(dict.fromkeys(feature.properties[key] for feature in self.features))
            for key in self.features[0].properties
            if all(key in feature.properties for feature in self.features)
        }

        def likelihood(key: str) -> tuple[bool, int, bool, bool]:
            in_words = not any(character.isdigit() for character in shared[key][0])
            is_name = key.lower() in _NAME_WORDS
            return in_words, len(shared[key]), is_name, any(w in key.lower() for w in _NAME_WORDS)

        if not shared:
            unnamed = min(self.features, key=lambda feature: len(feature.properties))
            raise InputError(
                _(
                    "Each shape needs its district's name, in the same property, such as “name”. "
                    "Look at shape %(number)s."
                ),
                number=unnamed.number,
            )
        return {key: shared[key] for key in sorted(shared, key=likelihood, reverse=True)}

    def areas(self, name_property: str) -> list[Area]:
        """Shapes whose names differ only in case are parts of one district."""
        spelt: dict[str, str] = {}
        polygons: defaultdict[str, list[Rings]] = defaultdict(list)
        for feature in self.features:
            if name_property not in feature.properties:
                raise InputError(
                    _("Shape %(number)s has no name in “%(property)s”."),
                    number=feature.number,
                    property=excerpt(name_property),
                )
            name = feature.properties[name_property]
            polygons[spelt.setdefault(name.casefold(), name)] += feature.polygons
        return [Area(name, parts) for name, parts in polygons.items()]


def read_areas(data: bytes, name_property: str = "name") -> list[Area]:
    return read_shapes(data).areas(name_property)


def read_shapes(data: bytes) -> Shapes:
    document = _parse(data)
    _check_coordinate_system(document.get("crs"))
    listed = document.get("features") if document["type"] == "FeatureCollection" else [document]
    if not isinstance(listed, list):
        raise _not_geojson()
    features, rings = [], 0
    for number, feature in enumerate(listed, 1):
        if not isinstance(feature, dict):
            raise _damaged(number)
        polygons = []
        for polygon in _polygons(feature.get("geometry", feature), number):
            if (rings := rings + len(polygon)) > MAX_RINGS:
                raise _too_detailed()
            polygons.append([_ring(ring, number) for ring in polygon])
        if polygons:
            features.append(Feature(number, _properties(feature.get("properties")), polygons))
    if not features:
        raise InputError(
            _("The file has no areas. Save the districts as polygons, not as points or lines.")
        )
    return Shapes(features, len(listed) - len(features))


def _parse(data: bytes) -> dict[str, Any]:
    check_size(len(data), MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\0\0\x27\x0a", b"SQLite")):
        raise _other_format("ZIP, Shapefile, GeoPackage")
    text = decode(data)
    if text.lstrip().startswith("<"):
        raise _other_format("KML, GML, HTML")
    # Each point has a bracket, so this refuses before parsing takes the time and memory.
    if text.count("[") + text.count("{") > MAX_POINTS:
        raise _too_detailed()
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            _("The file is cut short, damaged or not GeoJSON. Save it again as GeoJSON."),
            line=error.lineno,
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:  # A number with thousands of digits.
        raise _not_geojson() from None
    if not isinstance(document, dict):
        raise _not_geojson()
    if document.get("type") == "Topology":
        raise _other_format("TopoJSON")
    if "spatialReference" in document:
        raise _other_format("Esri JSON")
    if "type" not in document:
        raise _not_geojson()
    return document


def _check_coordinate_system(crs: object) -> None:
    if not isinstance(crs, dict) or not isinstance(stated := crs.get("properties"), dict):
        return
    name = f"EPSG:{stated['code']}" if "code" in stated else str(stated.get("name", "")).strip()
    if name and not _DEGREES.search(name):
        raise InputError(
            _(
                "The file uses the coordinate system %(system)s. Save it again in "
                "WGS 84 (EPSG:4326), which is longitude and latitude."
            ),
            system=excerpt(name.removeprefix("urn:ogc:def:crs:").replace("::", ":")),
        )


def _polygons(geometry: object, number: int, depth: int = 0) -> Iterator[list[object]]:
    if depth > MAX_NESTING:
        raise _too_deep()
    match geometry:
        case None | {"type": "Point" | "MultiPoint" | "LineString" | "MultiLineString"}:
            return
        case {"type": "Polygon", "coordinates": list(rings)}:
            if rings:
                yield rings
        case {"type": "MultiPolygon", "coordinates": list(polygons)}:
            for rings in polygons:
                yield from _polygons({"type": "Polygon", "coordinates": rings}, number, depth)
        case {"type": "GeometryCollection", "geometries": list(parts)}:
            for part in parts:
                yield from _polygons(part, number, depth + 1)
        case _:
            raise _damaged(number)


def _ring(positions: Any, number: int) -> NDArray[np.float64]:
    try:
        ring = np.array([position[:2] for position in positions], dtype=np.float64)
    except (TypeError, ValueError, KeyError, OverflowError):
        raise _damaged(number) from None
    if ring.shape[1:] != (2,) or len(ring) < 3 or not np.isfinite(ring).all():
        raise _damaged(number)
    longitude, latitude = np.abs(ring).max(axis=0)
    if longitude <= 90 < latitude <= 180:
        raise InputError(
            _("Shape %(number)s has latitude first. GeoJSON has longitude first."), number=number
        )
    if longitude > 180 or latitude > 90:
        raise InputError(
            _(
                "Shape %(number)s is in projected coordinates, such as metres. Save the file "
                "again in WGS 84 (EPSG:4326), which is longitude and latitude."
            ),
            number=number,
        )
    return ring


def _properties(given: object) -> dict[str, str]:
    """Those that could be a name."""
    if not isinstance(given, dict):
        return {}
    texts = {
        key: " ".join(unicodedata.normalize("NFC", str(value)).split())
        for key, value in given.items()
        if type(value) in (str, int, float) and key.isprintable()
    }
    return {
        key: text
        for key, text in texts.items()
        if 0 < len(text) <= MAX_NAME and not re.search("[\0-\x1f\ud800-\udfff]", text)
    }


def _not_geojson() -> InputError:
    return InputError(_("This is not a GeoJSON file. Save the districts as GeoJSON."))


def _other_format(formats: str) -> InputError:
    return InputError(
        _("This is another kind of file (%(formats)s). Save the districts as GeoJSON."),
        formats=formats,
    )


def _damaged(number: int) -> InputError:
    return InputError(
        _("Shape %(number)s is damaged: it needs a type, and rings of three or more points."),
        number=number,
    )


def _too_deep() -> InputError:
    return InputError(_("The file has too many groups inside groups. Save it as plain polygons."))


def _too_detailed() -> InputError:
    return InputError(
        _(
            "The file has more than %(points)s points or %(rings)s rings. Simplify the outlines "
            "in your map program, and save them again."
        ),
        points=f"{MAX_POINTS:,}",
        rings=f"{MAX_RINGS:,}",
    )
