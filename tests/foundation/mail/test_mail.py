import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from cmas_site.mail_settings import mail_settings
from foundation import mail
from foundation.messages import InputError
from tests.foundation.access.factories import make_member, signed_in
from tests.mail_server import running_mail_server

PAGE = "/manage/town/email/"


@pytest.fixture
def use(settings):
    def use(url, **options):
        settings.MAILERS, settings.DEFAULT_FROM_EMAIL = mail_settings(url, **options)

    return use


def test_line_breaks_add_no_header_or_recipient(smtp_server):
    mail.send("a@example.org", "Łódź\r\nBcc: b@example.org\u2028x", "One\r\n.\r\nTwo")
    (message,) = smtp_server.messages
    assert (message["Subject"], message["Bcc"]) == ("Łódź Bcc: b@example.org x", None)
    assert message.get_content().split() == ["One", ".", "Two"]
    assert (smtp_server.recipients, message["From"]) == (["a@example.org"], "vote@example.org")


@pytest.mark.parametrize(
    "bad",
    ["a@example.org\nBcc: b@example.org", "a@example.org, b@example.org", "", "no@example.org"],
)
def test_a_bad_address_does_not_stop_the_next(smtp_server, bad):
    smtp_server.refused.add("no@example.org")
    with mail.connection() as post:
        with pytest.raises(mail.AddressError):
            post.send(bad, "Hello", "")
        post.send("yes@example.org", "Hello", "")
    assert smtp_server.recipients == ["yes@example.org"]


@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_mail_goes_only_to_a_trusted_certificate(use, monkeypatch, tmp_path, scheme, option):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"p@ss/", handled=False)

    options = {option: context, "authenticator": check, "auth_require_tls": False}
    with running_mail_server(**options) as server:
        url = f"{scheme}://me%40example.org:p%40ss%2F@127.0.0.1:{server.port}"
        use(url)
        with pytest.raises(mail.MailError, match="not trusted"):
            mail.send("a@example.org", "Hello", "")
        authority.cert_pem.write_to_path(tmp_path / "authority.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        mail.send("a@example.org", "Hello", "")
        use(url.replace("p%40ss", "wrong"))
        with pytest.raises(mail.MailError, match="user name or password"):
            mail.send("a@example.org", "Hello", "")
    assert [message["From"] for message in server.messages] == ["me@example.org"]


def test_a_server_without_tls_gets_nothing_by_default(use, smtp_server):
    use(smtp_server.url.replace("smtp+plain", "smtp"))
    with pytest.raises(mail.MailError, match="no safe way"):
        mail.send("a@example.org", "Hello", "")
    assert not smtp_server.messages


@pytest.mark.parametrize(
    "url",
    [
        "http://u:hunter2@example.org?from=a@example.org",
        "smtp://u:hunter2@example.org",
        "smtp://u:hunter2@example.org:port?from=a@example.org",
        "smtp://u:hunter2@example.org?from=a@example.org&tls=no",
        "smtp+plain://u:hunter2@example.org?from=a@example.org",
    ],
)
def test_a_bad_setting_is_refused_without_repeating_its_password(url):
    with pytest.raises(InputError, match="CMAS_EMAIL_URL") as refusal:
        mail_settings(url)
    assert "hunter2" not in str(refusal.value)


def test_the_test_button_says_what_happened(as_owner, owner, use):
    assert "cannot send email yet" in as_owner.post(PAGE, follow=True).text
    with running_mail_server() as server:
        use(server.url)
        assert "A test is sent" in as_owner.post(PAGE, follow=True).text
    assert server.recipients == [owner.email]
    assert "did not answer" in as_owner.post(PAGE, follow=True).text


def test_the_demos_mail_is_shown_to_its_organiser_alone(as_owner, owner, town, settings, use):
    use("", demo=True)
    settings.DEMO, settings.DEMO_EMAIL = True, owner.email
    mail.send("a@example.org", "Hello", "A private link")
    assert "A private link" in as_owner.get(PAGE).text
    assert "A private link" not in signed_in(make_member(town, "owner")).get(PAGE).text
    settings.DEMO = False
    assert "A private link" not in as_owner.get(PAGE).text
