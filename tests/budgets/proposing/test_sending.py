from datetime import timedelta
from fractions import Fraction
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from PIL import ExifTags, Image

from budgets.actions import proposing
from budgets.models import Citizen, Draft, Picture, SignInLink, Standing
from foundation import pictures
from foundation.messages import InputError
from tests.budgets.factories import make_citizen, make_proposal, move_to
from tests.budgets.proposing.helpers import citizen_client, link_in, photograph, says

TYPED = {"key": "a" * 32, "title": "Trees <b>here</b>", "text": "Shade for Mill Lane."}


def post(client, process, **changed):
    return client.post(process.url("propose"), TYPED | changed)


def with_picture(colour="green"):
    return {"picture": photograph(colour), "picture_description": f"All {colour}"}


def test_a_stranger_types_first_and_confirms_on_another_device(client, process, outbox):
    answer = post(client, process, email="Ada@Example.org", rough_cost="1,200.50", **with_picture())
    assert says(client.get(answer.url), "ada@example.org")
    link, laptop = link_in(outbox[0]), Client()
    assert says(laptop.get(link), "Shade for Mill Lane.")
    assert not process.proposals.public().exists()
    assert not Citizen.objects.exists()
    assert not says(Client().get(answer.url), "ada@example.org")

    page = laptop.post(link, follow=True)
    proposal = process.proposals.public().get()
    assert (proposal.number, proposal.rough_cost) == (1, Fraction(2401, 2))
    assert proposal.author.email == "ada@example.org"
    assert says(page, "This is your proposal")
    assert says(page, 'alt="All green"')
    assert "<b>here" not in page.text
    assert "We have received your proposal" in outbox[1].subject
    assert Client().post(link).status_code == 404
    assert says(client.get(answer.url, follow=True), "Your proposal is sent")


def test_the_closing_time_is_named_only_if_it_comes_before_the_link_expires(
    client, process, outbox
):
    waiting = post(client, process, email="ada@example.org").url
    assert not says(client.get(waiting), "Use the link before")
    process.proposals_close_at = timezone.now() + timedelta(hours=5)
    process.save()
    assert says(client.get(waiting), "Use the link before")


def test_a_double_click_sends_one_proposal_with_one_picture(browser, process):
    assert (
        post(browser, process, **with_picture()).url == post(browser, process, **with_picture()).url
    )
    assert (process.proposals.count(), Picture.objects.count()) == (1, 1)
    assert says(post(browser, process, key="b" * 32), "sent this already, as no. 1")
    changed = post(browser, process, text="After Back, more words.")
    assert says(changed, "After Back, more words.")
    assert says(changed, "sent already, as no. 1")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"picture": SimpleUploadedFile("a.jpg", b"<svg/>")}, "not a whole JPEG"),
        ({"rough_cost": "lots"}, "Rough cost:"),
        ({"title": "\0"}, "Give your proposal a title"),
        ({"picture": photograph("red")}, "Describe it in a few words"),
    ],
)
def test_a_refusal_keeps_the_words_and_the_good_pictures(browser, process, fault, cause):
    post(browser, process, step="pictures", **with_picture())
    page = post(browser, process, **fault)
    assert page.status_code == 422
    assert says(page, cause)
    assert says(page, TYPED["text"])
    assert says(page, "All green")
    assert not process.proposals.public().exists()


def test_an_expired_page_and_sign_in_keep_everything(process, outbox):
    lapsed = Client(enforce_csrf_checks=True)
    page = post(lapsed, process, **with_picture())
    assert says(page, "had expired")
    assert says(page, TYPED["text"])
    assert says(page, "All green")
    picture = Picture.objects.get()
    assert [one.get(picture.url).status_code for one in (lapsed, Client())] == [200, 404]
    token = lapsed.cookies["csrftoken"].value
    post(lapsed, process, email="ada@example.org", csrfmiddlewaretoken=token)
    Client().post(link_in(outbox[0]))
    assert process.proposals.public().get().pictures.get().description == "All green"


def test_a_form_without_its_token_sends_nothing(ada, process):
    strict = citizen_client(ada, enforce_csrf_checks=True)
    elsewhere = strict.post(process.url("propose"), TYPED, headers={"Sec-Fetch-Site": "cross-site"})
    assert elsewhere.status_code == 403
    assert not Draft.objects.exists()
    assert post(strict, process).status_code == 422
    assert not process.proposals.public().exists()


def test_a_draft_outlives_its_link_and_the_deadline(client, process, outbox):
    post(client, process, email="ada@example.org")
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    later = Client()
    assert later.post(link_in(outbox[0])).status_code == 404
    later.post(
        reverse("budgets:sign_in", args=[process.organisation.slug]), {"email": "ada@example.org"}
    )
    assert says(later.post(link_in(outbox[1]), follow=True), TYPED["title"])
    assert says(later.get(Draft.objects.get().get_absolute_url()), TYPED["text"])
    assert not says(Client().get(Draft.objects.get().get_absolute_url()), TYPED["text"])
    page = post(later, move_to(process, "supporting"))
    assert says(page, "cannot be sent")
    assert says(page, TYPED["text"])
    assert not process.proposals.public().exists()


def test_without_mail_the_form_says_so_first(client, process, settings):
    settings.MAILERS = {}
    assert says(client.get(process.url("propose")), "cannot send email")
    assert says(post(client, process, email="ada@example.org"), TYPED["text"])


def test_limits_of_cost_pictures_and_proposals(browser, process, ada, monkeypatch):
    process.highest_cost = 100
    process.save()
    assert says(post(browser, process, rough_cost="100.01"), "Rough cost: A project can cost up to")
    for colour in ("red", "green", "blue", "black", "white"):
        page = post(browser, process, step="pictures", **with_picture(colour))
    assert says(page, "up to 4 pictures")
    assert Picture.objects.count() == 4
    monkeypatch.setattr(proposing, "MOST_PROPOSALS_A_DAY", 1)
    make_proposal(process, author=ada)
    assert says(post(browser, process), "send it tomorrow")
    post(browser, process, step="discard")
    assert not Picture.objects.exists()


def test_changes_are_unseen_until_sent_and_only_the_author_sends_them(browser, process, outbox):
    post(browser, process, **with_picture())
    other = citizen_client(make_citizen(process.organisation))
    other.post(process.url("support", 1))
    assert other.post(process.url("revise", 1)).status_code == 404
    assert says(browser.post(process.url("revise", 1), follow=True), TYPED["text"])
    draft = Draft.objects.get(revises__number=1)
    change = {"key": draft.key, "title": "Oaks", f"remove_{draft.proposal.pictures.get().pk}": "on"}
    assert says(post(other, process, **change), "Only its author")
    assert process.proposals.public().get().pictures.count() == 1
    page = browser.get(post(browser, process, **change, **with_picture("red")).url)
    assert says(page, "when it had 1 supporter")
    assert outbox[-1].subject == "Your changes to your proposal are public (no. 1)"
    assert process.proposals.matching("oaks").get().pictures.get().description == "All red"
    assert process.proposals.count() == 1


def test_a_decision_ends_editing_but_not_withdrawing(browser, process, ada):
    proposal = make_proposal(process, author=ada)
    browser.post(process.url("revise", 1))
    process.proposals.filter(number=1).update(standing=Standing.ADMITTED, cost=5)
    assert says(post(browser, process, key=Draft.objects.get().key), "cannot be changed once")
    assert says(browser.get(process.url("withdraw", 1)), "cannot undo")
    browser.post(process.url("withdraw", 1))
    proposal.refresh_from_db()
    assert (proposal.standing, proposal.title) == (Standing.WITHDRAWN, "Bench 1")


def test_a_picture_is_turned_upright_and_loses_its_place():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"my home"
    original = photograph(size=(2000, 100), exif=exif, xmp=b"my home", comment=b"my home").read()
    assert original.count(b"my home") == 3
    upload = proposing.Upload.of(BytesIO(original))
    for copy, size in ((upload.large, (80, 1600)), (upload.small, (24, 480))):
        assert Image.open(BytesIO(copy.data)).size == size
        assert b"my home" not in copy.data


def test_clear_parts_become_white_and_limits_are_named(monkeypatch):
    clear = proposing.Upload.of(photograph((0, 0, 0, 0), kind="PNG", mode="RGBA"))
    assert Image.open(BytesIO(clear.large.data)).getpixel((0, 0)) == (255, 255, 255)
    with pytest.raises(InputError, match="up to 1 MB"):
        pictures.reencode(BytesIO(bytes(10**6 + 1)), most_megabytes=1)
    monkeypatch.setattr(pictures, "MOST_PIXELS", 799)
    with pytest.raises(InputError, match="million pixels"):
        pictures.reencode(photograph())


@pytest.mark.parametrize(
    ("kind", "options"), [("PNG", {}), ("WEBP", {}), ("GIF", {}), ("JPEG", {"progressive": True})]
)
def test_pictures_that_are_decoded_whole_have_a_lower_limit(monkeypatch, kind, options):
    monkeypatch.setattr(pictures, "MOST_UNREDUCED", 799)
    with pytest.raises(InputError, match="million pixels"):
        pictures.reencode(photograph(kind=kind, **options))
    assert pictures.reencode(photograph()).content_type == "image/jpeg"


def test_a_panorama_is_decoded_reduced_and_under_the_lock(monkeypatch):
    seen = []
    monkeypatch.setattr(
        "PIL.ImageOps.exif_transpose",
        lambda picture, in_place: seen.append((picture.size, pictures._decoding.locked())),
    )
    assert pictures.reencode(photograph(size=(800, 80)), longest_side=100).width == 100
    assert seen == [((100, 10), True)]
