"""The map's tile server, from CMAS_TILE_URL and CMAS_TILE_ATTRIBUTION. Imports no Django."""

import re

from foundation.messages import InputError

_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]+)?)(?P<rest>/\S*)", re.IGNORECASE)


def tile_settings(url: str, attribution: str, *, https: bool) -> dict[str, str] | None:
    url, attribution = url.strip(), attribution.strip()
    if not url:
        return None
    address = _ADDRESS.fullmatch(url)
    if not address or set(re.findall(r"\{(.*?)\}", address["rest"])) != {"x", "y", "z"}:
        raise InputError(
            "CMAS_TILE_URL must be like https://tiles.example.org/{z}/{x}/{y}.png, with one host "
            "name and no other braces."
        )
    if https and not url.lower().startswith("https:"):
        raise InputError("CMAS_TILE_URL must start with https://, as the site's own address does.")
    if not attribution:
        raise InputError(
            "CMAS_TILE_URL needs CMAS_TILE_ATTRIBUTION: the credit that the map's makers ask for."
        )
    return {"url": url, "origin": address["origin"], "attribution": attribution}
