"""Uploaded pictures, drawn afresh so that nothing of the file but its look is kept."""

from dataclasses import dataclass
from io import BytesIO
from threading import Lock
from typing import IO, TYPE_CHECKING

from foundation.messages import InputError, _

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGABYTES = 20
MOST_PIXELS = 65 * 10**6
"""For a JPEG as cameras save it, which is decoded at a fraction of its size."""
MOST_UNREDUCED = 20 * 10**6
"""For a progressive JPEG and the other formats, whose decoders hold every pixel."""
LONGEST_SMOOTHED = 65_535
"""Smoothing takes memory by a side's length, so a longer side first drops pixels."""
JPEG_START = b"\xff\xd8"
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif"
"""For a file input. An iPhone that is given this list sends its HEIC photographs as JPEG."""

_decoding = Lock()  # A small file can fill much memory, so a process decodes one at a time.


class NotAPictureError(InputError):
    pass


class MovingPictureError(InputError):
    pass


@dataclass(frozen=True)
class Picture:
    data: bytes
    content_type: str
    width: int
    height: int


def reencode(
    upload: IO[bytes],
    *,
    longest_side: int = 2000,
    most_megabytes: int = MOST_MEGABYTES,
    as_photograph: bool = False,
) -> Picture:
    """Only the pixels and their colour profile are kept: not the place, time or camera.

    A JPEG stays one, and anything else becomes a PNG. `as_photograph` makes every picture a
    smaller JPEG, on white.
    """
    from PIL import Image

    data = upload.read(most_megabytes * 10**6 + 1)
    if len(data) > most_megabytes * 10**6:
        raise InputError(_("A picture can have up to %(size)s MB."), size=most_megabytes)
    try:
        with _decoding:
            picture, is_jpeg = _decoded(data, longest_side)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large(MOST_PIXELS if data.startswith(JPEG_START) else MOST_UNREDUCED) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise NotAPictureError(
            _("This is not a whole JPEG, PNG, WebP or GIF picture. Save it as a JPEG first.")
        ) from error
    profile = picture.info.get("icc_profile")
    if as_photograph and picture.mode == "RGBA":
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture).convert("RGB")
    picture.info.clear()
    kind, output = "jpeg" if is_jpeg or as_photograph else "png", BytesIO()
    picture.save(output, kind, quality=80 if as_photograph else 90, icc_profile=profile)
    return Picture(output.getvalue(), f"image/{kind}", picture.width, picture.height)


def _decoded(data: bytes, longest_side: int) -> tuple["Image", bool]:
    """Small and upright, and whether it was a JPEG. Every large copy is freed on return."""
    from PIL import Image, ImageOps

    picture: Image.Image = Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF"])
    is_jpeg = picture.format in ("JPEG", "MPO")
    most = MOST_PIXELS if is_jpeg and not picture.info.get("progressive") else MOST_UNREDUCED
    if picture.width * picture.height > most:
        raise _too_large(most)
    if not is_jpeg and getattr(picture, "is_animated", False):
        raise MovingPictureError(_("This picture moves. Choose a still one."))
    width, height = (max(1, side * longest_side // max(picture.size)) for side in picture.size)
    picture.draft(None, (width, height))
    picture.thumbnail((LONGEST_SMOOTHED,) * 2, Image.Resampling.NEAREST, reducing_gap=None)
    ImageOps.exif_transpose(picture, in_place=True)
    if not picture.mode.startswith("RGB"):
        picture.info.pop("icc_profile", None)
    if picture.mode == "I;16":  # Converting would clip its greys to white.
        picture = picture.point(lambda grey: grey / 257)
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((longest_side, longest_side))
    return picture, is_jpeg


def _too_large(most: int) -> InputError:
    template = _("A picture can have up to %(pixels)s million pixels.")
    return InputError(template, pixels=most // 10**6)
