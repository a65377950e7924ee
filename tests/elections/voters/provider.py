"""A small OpenID provider on a free loopback port. It checks what a real one would."""

import base64
import hashlib
import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

CLIENT, SECRET = "town-votes", "made-up-client-secret"
KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))


def b64(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


class Provider:
    """Signs in whoever `claims` describes."""

    def __init__(self, url):
        self.url, self.key, self.algorithm = url, KEY, "RS256"
        self.is_silent, self.stopping = False, threading.Event()
        self.claims = {"sub": "account-1", "email": "Zaneta@Example.org", "email_verified": True}
        self.userinfo, self.described, self.grants, self.requests = {}, {}, {}, []
        self.form = {"sign_in": "on", "provider_name": "Town account", "issuer": url}
        self.form |= {"client_id": CLIENT, "secret": SECRET, "match": "email"}

    def authorise(self, address):
        """Where the browser is sent back to."""
        asked = dict(parse_qsl(urlsplit(address).query))
        assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
        self.grants[code := secrets.token_hex(8)] = asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, path, form, authorisation):
        self.requests.append(path)
        if path == "/.well-known/openid-configuration":
            names = ("authorization_endpoint", "token_endpoint", "jwks_uri", "userinfo_endpoint")
            return {"issuer": self.url} | {n: f"{self.url}/{n}" for n in names} | self.described
        if path == "/jwks_uri":
            modulus = b64(KEY.public_key().public_numbers().n.to_bytes(256))
            return {"keys": [{"kty": "RSA", "kid": "1", "e": "AQAB", "n": modulus}]}
        if path == "/userinfo_endpoint":
            return self.userinfo if authorisation == "Bearer access" else None
        asked = self.grants.pop(form.get("code"), None)
        challenge = b64(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        basic = "Basic " + base64.b64encode(f"{CLIENT}:{SECRET}".encode()).decode()
        if not asked or authorisation != basic or asked["code_challenge"] != challenge:
            return None
        if asked["redirect_uri"] != form["redirect_uri"]:
            return None
        return {"access_token": "access", "id_token": self.token(asked["nonce"])}

    def token(self, nonce):
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 60, "nonce": nonce}
        claims = {name: v for name, v in (claims | self.claims).items() if v is not None}
        parts = ({"alg": self.algorithm, "kid": "1"}, claims)
        signed = ".".join(b64(json.dumps(part).encode()) for part in parts)
        signature = self.key.sign(signed.encode(), padding.PKCS1v15(), hashes.SHA256())
        return f"{signed}.{'' if self.algorithm == 'none' else b64(signature)}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, path = self.server.provider, urlsplit(self.path).path
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
        if provider.is_silent:
            provider.stopping.wait()
            return
        if path == "/authorization_endpoint":
            self.send_response(302)
            self.send_header("Location", provider.authorise(self.path))
            self.end_headers()
            return
        answer = provider.answer(path, form, self.headers["Authorization"])
        self.send_response(400 if answer is None else 200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET

    def log_message(self, *_parts):
        pass


@contextmanager
def running_provider(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.provider = Provider(f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.provider
        finally:
            server.provider.stopping.set()
            server.shutdown()
