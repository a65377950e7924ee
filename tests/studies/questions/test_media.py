from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image

from foundation.files.models import StoredFile
from foundation.messages import InputError
from studies import media
from studies.media.formats import prepare
from tests.studies.factories import Trial
from tests.studies.taking.people import ARMS, CONSENT, Person, reading

pytestmark = pytest.mark.django_db

FILM = b"\0\0\0\x18ftypisom" + bytes(range(88))


def picture(kind="PNG", colour="red", size=(30, 20), mode="RGB", **options):
    Image.new(mode, size, colour).save(output := BytesIO(), kind, **options)
    return output.getvalue()


def add(trial, name, data=None, **more):
    return media.add(trial.study, None, name, prepare(BytesIO(data or picture())), "Red", **more)


def test_an_uploaded_photograph_is_upright_and_no_longer_says_where_it_was_taken():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "Larkhaven"}
    photograph = picture("JPEG", exif=exif, comment="Larkhaven")
    assert photograph.count(b"Larkhaven") == 2
    trial = Trial(reading("look", text="![](my_park)"))
    staff = trial.staff()
    for description, status in [("", 422), ("A park", 302), ("A park", 302)]:
        given = {"file": SimpleUploadedFile("My Park.JPG", photograph), "description": description}
        assert staff.post(trial.manage("media"), given).status_code == status
    [file] = media.files_of(trial.study)
    person, address = Person(trial), trial.url("medium", file.pk)
    assert f'src="{address}" alt="A park"' in person.response.text
    shown = person.client.get(address).getvalue()
    assert b"Larkhaven" not in shown
    assert Image.open(BytesIO(shown)).size == (20, 30)
    other = Trial(organisation=trial.organisation)
    assert person.client.get(other.url("medium", file.pk)).status_code == 404


def test_pictures_keep_their_looks_and_large_ones_are_scaled_down():
    for original, size, pixel in [
        (picture(size=(4000, 10)), (2000, 5), (255, 0, 0)),
        (picture("WEBP", (0, 0, 0, 0), mode="RGBA", lossless=True), (30, 20), (0, 0, 0, 0)),
        (picture(colour=128 * 257, mode="I;16"), (30, 20), (128, 128, 128)),
    ]:
        kept = Image.open(BytesIO(prepare(BytesIO(original)).data))
        assert (kept.size, kept.getpixel((0, 0))) == (size, pixel)


def test_what_is_no_picture_or_video_is_refused_with_the_cause():
    for data, cause in [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a whole"),
        (picture()[:50], "not a whole"),
        (b"\0\0\0\x18ftypheic", "not a whole"),
        (picture("GIF", save_all=True, append_images=[Image.new("RGB", (30, 20))]), "moves"),
        (picture(size=(8100, 8100), mode="1", colour=0), "20 million"),
    ]:
        with pytest.raises(InputError, match=cause):
            prepare(BytesIO(data))


def test_a_video_is_served_in_ranges_with_its_captions(client):
    trial = Trial()
    with pytest.raises(InputError, match="WebVTT"):
        add(trial, "film", FILM, captions="1\n00:00")
    address = trial.url("medium", add(trial, "film", FILM, captions="WEBVTT\n").pk)
    for wanted, status, span, body in [
        ("bytes=0-1", 206, "bytes 0-1/100", FILM[:2]),
        ("bytes=90-", 206, "bytes 90-99/100", FILM[90:]),
        ("bytes=-5", 206, "bytes 95-99/100", FILM[95:]),
        ("bytes=100-", 416, "bytes */100", b""),
        ("bytes=0-1,5-6", 200, None, FILM),
    ]:
        got = client.get(address, headers={"Range": wanted})
        assert (got.status_code, got.get("Content-Range"), got.getvalue()) == (status, span, body)
    assert client.get(address + "?captions").text == "WEBVTT\n"


def test_what_a_launched_version_shows_can_be_neither_removed_nor_replaced():
    trial = Trial(reading("look", text="![]({{ pet }})"), arms=ARMS)
    files = {name: add(trial, name) for name in ("cat", "ca")}
    [missing] = media.problems(trial.study, trial.design)
    assert "“dog”" in str(missing)
    assert str(files["cat"].pk) in Person(trial, "preview", "left").response.text
    with pytest.raises(InputError, match="already a file"):
        add(trial, "cat", picture(colour="blue"))
    with pytest.raises(InputError, match="launched version"):
        media.remove(trial.study, None, "cat")
    trial.staff().post(trial.manage("media"), {"remove": "ca"})
    assert list(media.files_of(trial.study)) == [files["cat"]]
    trial.study.delete()
    assert not StoredFile.objects.exists()


def test_a_studys_file_carries_the_media_that_it_shows():
    trial = Trial(reading("look", text="![](cat) ![](photo) ![](film)"))
    photo = BytesIO()
    Image.effect_mandelbrot((64, 64), (-2, -1, 1, 1), 50).save(photo, "JPEG")
    for name, data in [("cat", None), ("photo", photo.getvalue()), ("film", FILM), ("spare", None)]:
        add(trial, name, data)
    packed, copy = media.pack(trial.study, trial.design), Trial(organisation=trial.organisation)
    with pytest.raises(InputError, match="“bad” is damaged"):
        media.unpack(copy.study, [*packed, {"name": "bad", "description": "x", "data": "AAAA"}])
    with pytest.raises(InputError, match="video 2 needs"):
        media.unpack(copy.study, [packed[0], {"name": "bad"}])
    assert not media.files_of(copy.study)
    for study in (copy.study, copy.study, trial.study):
        media.unpack(study, packed)
    assert [file.name for file in media.files_of(copy.study)] == ["cat", "film", "photo"]


def test_a_downloaded_study_is_loaded_again_with_its_picture():
    trial = Trial(CONSENT, reading("look", text="![](cat)"))
    add(trial, "cat")
    staff = trial.staff()
    file = SimpleUploadedFile("study.yaml", staff.get(trial.manage("file")).content)
    staff.post(reverse("studies:load", args=[trial.organisation.slug]), {"file": file})
    copy = trial.organisation.studies.exclude(pk=trial.study.pk).get()
    [kept] = media.files_of(copy)
    shown = staff.get(reverse("studies:medium", args=[copy.key, kept.pk])).getvalue()
    assert (kept.name, Image.open(BytesIO(shown)).getpixel((0, 0))) == ("cat", (255, 0, 0))
