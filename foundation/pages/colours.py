"""An organisation's two colours, turned into tokens that can be read in both themes."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
TEXT_CONTRAST = 4.5
"""WCAG 2.2, level AA."""


@dataclass(frozen=True)
class Theme:
    """As in cmas.css."""

    paper: str
    ink: str
    grounds: tuple[str, ...]
    """The other backgrounds on which a link can lie."""
    tint: float
    """How much of the accent its wash has."""


LIGHT = Theme(WHITE, BLACK, ("#f3f5f8", "#e3f4ea", "#fff3d6", "#fdecea"), tint=0.08)
DARK = Theme("#10151d", WHITE, ("#181f2a", "#122e21", "#33290f", "#3a1a18"), tint=0.14)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def link_contrast(accent: str, theme: Theme) -> float:
    """On the worst background that the theme has."""
    grounds = (theme.paper, _wash(accent, theme), *theme.grounds)
    return min(contrast(accent, ground) for ground in grounds)


def readable(accent: str, theme: Theme) -> str:
    """The colour itself if it can be read, or else the nearest shade or tint of it that can."""
    shades = (_mix(accent, theme.ink, step / 100) for step in range(101))
    return next(shade for shade in shades if link_contrast(shade, theme) >= TEXT_CONTRAST)


def text_on(ground: str) -> str:
    """White or black. One of them has a contrast of at least 4.58 on any colour."""
    return WHITE if contrast(ground, WHITE) >= TEXT_CONTRAST else BLACK


def stylesheet(masthead: str, accent: str) -> str:
    """For screens only, so that paper stays black on white."""
    rules = []
    if masthead:
        text = text_on(masthead)
        rules.append(f":root {{ --brand: {masthead}; --on-brand: {text}; }}")
        rules.append(f".masthead {{ --focus: {text}; --trim: var(--accent); }}")
    if accent:
        rules.append(_accent_rule(accent, LIGHT))
        rules.append(f"@media (prefers-color-scheme: dark) {{ {_accent_rule(accent, DARK)} }}")
    return "\n".join(["@media screen {", *rules, "}\n"])


def _accent_rule(chosen: str, theme: Theme) -> str:
    accent = readable(chosen, theme)
    tokens = {
        "accent": accent,
        "accent-strong": _mix(accent, theme.ink, 0.3),
        "accent-wash": _wash(accent, theme),
        "on-accent": theme.paper,
    }
    return ":root { " + " ".join(f"--{name}: {value};" for name, value in tokens.items()) + " }"


def _wash(accent: str, theme: Theme) -> str:
    return _mix(theme.paper, accent, theme.tint)


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def _luminance(colour: str) -> float:
    levels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
