"""Uploaded pictures, drawn afresh so that nothing of the file but its look is kept."""

from dataclasses import dataclass
from io import BytesIO
from typing import IO

from foundation.messages import InputError, _

MOST_MEGABYTES = 20
MOST_PIXELS = 65 * 10**6
ACCEPTED = "image/jpeg,image/png,image/webp,image/gif"
"""For a file input. An iPhone that is given this list sends its HEIC photographs as JPEG."""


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
    from PIL import Image, ImageOps

    data = upload.read(most_megabytes * 10**6 + 1)
    if len(data) > most_megabytes * 10**6:
        raise InputError(_("A picture can have up to %(size)s MB."), size=most_megabytes)
    too_large = InputError(
        _("A picture can have up to %(pixels)s million pixels."), pixels=MOST_PIXELS // 10**6
    )
    try:
        original = Image.open(BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF"])
        is_jpeg = original.format in ("JPEG", "MPO")
        if original.width * original.height > MOST_PIXELS:
            raise too_large
        if not is_jpeg and getattr(original, "is_animated", False):
            raise MovingPictureError(_("This picture moves. Choose a still one."))
        original.draft(None, (longest_side, longest_side))
        picture = ImageOps.exif_transpose(original)
        if picture.mode == "I;16":  # Converting would clip its greys to white.
            picture = picture.point(lambda grey: grey / 257)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((longest_side, longest_side))
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise NotAPictureError(
            _("This is not a whole JPEG, PNG, WebP or GIF picture. Save it as a JPEG first.")
        ) from error
    if as_photograph and picture.mode == "RGBA":
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture).convert("RGB")
    profile = original.info.get("icc_profile") if original.mode.startswith("RGB") else None
    picture.info.clear()
    kind, output = "jpeg" if is_jpeg or as_photograph else "png", BytesIO()
    picture.save(output, kind, quality=80 if as_photograph else 90, icc_profile=profile)
    return Picture(output.getvalue(), f"image/{kind}", picture.width, picture.height)
