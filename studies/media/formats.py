"""What may be uploaded, and the form in which it is kept."""

from dataclasses import dataclass
from io import BytesIO
from typing import IO

from foundation import pictures
from foundation.messages import InputError, _

MEGABYTE = 10**6
MOST_MEGABYTES = 50
_MOST_CAPTION_CHARACTERS = 200_000
# The same container holds HEIC photographs and QuickTime films, which not all browsers show.
_MP4_BRANDS = (b"iso", b"mp4", b"avc", b"M4V", b"das", b"MSN")


@dataclass(frozen=True)
class Content:
    data: bytes
    content_type: str
    width: int | None = None
    height: int | None = None


def prepare(upload: IO[bytes]) -> Content:
    data = upload.read(MOST_MEGABYTES * MEGABYTE + 1)
    if len(data) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(_("A file can have up to %(size)s MB."), size=MOST_MEGABYTES)
    if data[4:8] == b"ftyp" and data[8:11] in _MP4_BRANDS:
        return Content(data, "video/mp4")
    if data.startswith(b"\x1a\x45\xdf\xa3") and b"webm" in data[:64]:
        return Content(data, "video/webm")
    return _redrawn(data)


def check_captions(captions: str, content: Content) -> None:
    if captions and content.width:
        raise InputError(_("Only a video can have captions."))
    if captions and (not captions.startswith("WEBVTT") or len(captions) > _MOST_CAPTION_CHARACTERS):
        raise InputError(_("Captions must be a WebVTT file (.vtt), of up to 200,000 characters."))


def _redrawn(data: bytes) -> Content:
    try:
        picture = pictures.reencode(BytesIO(data), most_megabytes=MOST_MEGABYTES)
    except pictures.MovingPictureError as error:
        raise InputError(_("This picture moves. Upload it as an MP4 or WebM video.")) from error
    except pictures.NotAPictureError as error:
        raise InputError(
            _("This is not a whole JPEG, PNG, WebP or GIF picture, nor an MP4 or WebM video.")
        ) from error
    return Content(picture.data, picture.content_type, picture.width, picture.height)
