"""deploy/nginx for real, with TLS, before two web processes, the workers, PostgreSQL and Redis.

Left out of the suite for its cost. Run it by name: pytest tests/deploy/check_nginx.py
"""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit
from urllib.request import Request

import pytest
import trustme
from websockets.sync.client import connect

from tests.prepared import CMAS, ROOT, clean_environment
from tests.services import running_postgresql, running_redis
from tests.site_process import cmas, fetch, running_site, wait_for

HOST = "vote.example.org"
OPEN_A_VOTE = """
from django.core.signing import Signer
from foundation.live.templatetags.live import SALT
from tests.elections.factories import Vote
vote = Vote().open()
print(vote.url("ballot"), vote.contest.pk, Signer(salt=SALT).sign_object(["x"]), *vote.codes)
"""
MAIN = """daemon off; master_process off; pid {0}/nginx.pid; error_log stderr; events {{}}
http {{
    access_log {0}/access.log;
    client_body_temp_path {0}/body; proxy_temp_path {0}/proxy; fastcgi_temp_path {0}/fastcgi;
    uwsgi_temp_path {0}/uwsgi; scgi_temp_path {0}/scgi;
    include {0}/cmas.conf;
}}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def running_nginx(folder, sites):
    """The shipped file, with only its ports and paths changed."""
    plain, secure = free_port(), free_port()
    text = (ROOT / "deploy/nginx/cmas.conf").read_text().replace("/etc/nginx", str(folder))
    text = re.sub(r"listen \[::\].*", "", text).replace("listen 80", f"listen 127.0.0.1:{plain}")
    (folder / "cmas.conf").write_text(text.replace("listen 443", f"listen 127.0.0.1:{secure}"))
    servers = "".join(f"server {urlsplit(site.url).netloc};" for site in sites)
    (folder / "cmas-servers.conf").write_text(servers)
    (folder / "nginx.conf").write_text(MAIN.format(folder))
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    certificate = authority.issue_cert(HOST)
    (folder / "tls").mkdir()
    certificate.cert_chain_pems[0].write_to_path(folder / "tls/fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "tls/privkey.pem")
    command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    with (folder / "error.log").open("w") as log, running(command, stderr=log) as nginx:
        wait_for(lambda: (folder / "nginx.pid").exists() or nginx.poll())
        assert nginx.poll() is None, (folder / "error.log").read_text()
        yield SimpleNamespace(plain=plain, secure=secure, trust=trust, folder=folder)


@pytest.fixture(scope="module")
def city(tmp_path_factory):
    folder = tmp_path_factory.mktemp("city")
    data = folder / "data"
    with ExitStack() as stack:
        database = stack.enter_context(running_postgresql(durable=False))
        environment = {
            "DATABASE_URL": database.url,
            "REDIS_URL": stack.enter_context(running_redis()).url,
            "CMAS_URL": f"https://{HOST}",
            "CMAS_TRUSTED_PROXIES": "127.0.0.1",
            "CMAS_METRICS_TOKEN": "token",
        }
        sites = []
        for number in range(2):
            web = running_site("serve", data, "--no-workers", from_nothing=True, **environment)
            sites.append(site := stack.enter_context(web))
            site.log = site.log.rename(folder / f"web-{number}.log")
        work = [*CMAS, "work", "--data", data]
        workers = stack.enter_context(running(work, env=clean_environment(**environment)))
        made = cmas("manage", "--data", data, "shell", "-v0", "-c", OPEN_A_VOTE, **environment)
        assert made.returncode == 0, made.stderr
        city = stack.enter_context(running_nginx(folder, sites))
        city.ballot, city.contest, city.news, *city.codes = made.stdout.split()
        city.sites, city.database = sites, database
        yield city
        assert workers.poll() is None


class Visitor:
    def __init__(self, city, address="127.0.0.1"):
        self.city, self.address, self.cookies = city, address, SimpleCookie()

    def ask(self, path, form=None, **headers):
        headers |= {"Host": HOST, "Origin": f"https://{HOST}"}
        headers["Cookie"] = "; ".join(f"{k}={c.coded_value}" for k, c in self.cookies.items())
        if form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        line = socket.create_connection(("127.0.0.1", self.city.secure), 60, (self.address, 0))
        with closing(HTTPConnection(HOST)) as connection:
            connection.sock = self.city.trust.wrap_socket(line, server_hostname=HOST)
            connection.request("POST" if form else "GET", path, form, headers)
            answer = connection.getresponse()
            answer.text = answer.read().decode()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return self.ask(answer.headers["Location"]) if answer.status in (302, 303) else answer

    def open_ballot(self):
        self.ask("/")
        page = self.ask("/vote/", {"code": self.city.codes.pop()})
        signed = re.search(r'name="pass" value="([^"]*)"', page.text)[1]
        return {"pass": signed, "do": "cast", f"choice-{self.city.contest}": "Pool"}


def test_http_leads_to_https_and_metrics_stay_inside(city):
    with closing(HTTPConnection("127.0.0.1", city.plain)) as connection:
        connection.request("GET", "/vote/", headers={"Host": HOST})
        assert connection.getresponse().headers["Location"] == f"https://{HOST}/vote/"
    assert Visitor(city).ask("/metrics", Authorization="Bearer token").status == 404
    assert [Visitor(city).ask(probe).text for probe in ("/livez", "/readyz")] == ["ok\n"] * 2


def test_one_voter_is_served_by_both_processes_with_secure_cookies(city):
    voter = Visitor(city)
    form = voter.open_ballot()
    page = voter.ask(city.ballot, form)
    assert "data-receipt" in page.text
    assert page.headers["Strict-Transport-Security"]
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert all(cookie["secure"] for cookie in voter.cookies.values() if cookie.value)
    for site in city.sites:
        scrape = Request(f"{site.url}/metrics", headers={"Authorization": "Bearer token"})
        text = fetch(scrape).read().decode()
        assert "cmas_site_up 1.0" in text
        assert float(re.search(r"cmas_response_seconds_count (\S+)", text)[1]) > 0


def test_a_websocket_passes(city):
    with connect(
        f"wss://{HOST}/live/{city.news}/",
        sock=socket.create_connection(("127.0.0.1", city.secure)),
        ssl=city.trust,
        origin=f"https://{HOST}",
    ) as news:
        assert news.recv(30) == "news"


def test_wrong_codes_are_counted_by_the_true_address_across_processes(city):
    guesser, neighbour = Visitor(city, "127.0.0.2"), Visitor(city, "127.0.0.3")
    guesser.ask("/"), neighbour.ask("/")
    wrong = {"code": "7KDM-7KDM-7KDM-7KDM"}
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(31)]
    statuses = [guesser.ask("/vote/", wrong, **claim).status for claim in claims]
    assert statuses.index(429) == 30
    assert neighbour.ask("/vote/", wrong).status != 429


def test_one_process_is_enough_none_gives_advice_and_nginx_logs_nothing(city):
    first, second = Visitor(city), Visitor(city)
    forms = first.open_ballot(), second.open_ballot()
    city.sites[0].stop()
    assert "data-receipt" in first.ask(city.ballot, forms[0]).text
    city.sites[1].stop()
    page = second.ask(city.ballot, forms[1])
    assert (page.status, page.headers["Content-Type"]) == (503, "text/html; charset=utf-8")
    assert "then reload it" in page.text
    assert [(city.folder / f"{log}.log").read_text() for log in ("access", "error")] == ["", ""]
