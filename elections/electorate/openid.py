"""OpenID Connect: the authorisation code flow with PKCE. Tokens are checked, then forgotten."""

import base64
import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import quote

from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
from authlib.oauth2.rfc7636 import create_s256_code_challenge
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from elections.electorate.fetching import checked_url, fetch_json
from elections.electorate.sealing import unseal
from elections.models import WaysIn
from foundation.messages import InputError, _
from foundation.tables.text import excerpt

# Public-key signatures only: never "none", nor one made with a shared secret.
ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)]
_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
_NOT_PROVEN = _("We could not be sure that this sign-in is real. Try again.")

_random = partial(secrets.token_urlsafe, 32)


@dataclass(frozen=True)
class Attempt:
    """Kept in the voter's browser while they are away."""

    state: str = field(default_factory=_random)
    nonce: str = field(default_factory=_random)
    verifier: str = field(default_factory=_random)


def discover(issuer: str) -> dict[str, Any]:
    said = fetch_json(issuer.rstrip("/") + "/.well-known/openid-configuration")
    if str(said.get("issuer")).rstrip("/") != issuer.rstrip("/"):
        raise InputError(
            _("The service there calls itself “%(name)s”. Enter that address."),
            name=excerpt(said.get("issuer")),
        )
    names = [*_ENDPOINTS, *(["userinfo_endpoint"] if said.get("userinfo_endpoint") else [])]
    methods = str(said.get("token_endpoint_auth_methods_supported", "client_secret_basic"))
    return {name: checked_url(said.get(name)).url for name in names} | {
        "issuer": said["issuer"],
        "takes_basic": "client_secret_basic" in methods,
    }


def departure(ways: WaysIn, attempt: Attempt, back: str) -> str:
    scopes = ["openid", *(["email"] if ways.match == WaysIn.Match.EMAIL else [])]
    address: str = prepare_grant_uri(
        ways.provider["authorization_endpoint"],
        ways.client_id,
        "code",
        redirect_uri=back,
        scope=list(dict.fromkeys(scopes + ways.scopes.split())),
        state=attempt.state,
        nonce=attempt.nonce,
        code_challenge=create_s256_code_challenge(attempt.verifier),
        code_challenge_method="S256",
        # At a shared computer, the last person may still be signed in there.
        prompt="login",
    )
    return address


def claims_of(ways: WaysIn, attempt: Attempt, code: str, back: str) -> dict[str, Any]:
    tokens = _exchange(ways, attempt, code, back)
    claims = _verified(ways, attempt, tokens)
    wanted = {WaysIn.Match.EMAIL.value: "email", WaysIn.Match.CLAIM.value: ways.claim}
    if wanted.get(ways.match, "sub") in claims or "userinfo_endpoint" not in ways.provider:
        return claims
    bearer = {"Authorization": f"Bearer {quote(str(tokens.get('access_token')), safe='+/=')}"}
    more = fetch_json(ways.provider["userinfo_endpoint"], headers=bearer)
    if more.get("sub") != claims["sub"]:
        raise InputError(_NOT_PROVEN)
    return more


def _exchange(ways: WaysIn, attempt: Attempt, code: str, back: str) -> dict[str, Any]:
    secret = unseal(bytes.fromhex(ways.sealed_secret)).decode()
    form = {
        "grant_type": "authorization_code",
        "code": code,
        "redirect_uri": back,
        "code_verifier": attempt.verifier,
    }
    if not ways.provider["takes_basic"]:
        form |= {"client_id": ways.client_id, "client_secret": secret}
        return fetch_json(ways.provider["token_endpoint"], form)
    pair = f"{quote(ways.client_id, safe='')}:{quote(secret, safe='')}"
    basic = {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}
    return fetch_json(ways.provider["token_endpoint"], form, basic)


def _verified(ways: WaysIn, attempt: Attempt, tokens: dict[str, Any]) -> dict[str, Any]:
    keys: Any = fetch_json(ways.provider["jwks_uri"])
    options = {
        "iss": {"essential": True, "value": ways.provider["issuer"]},
        "aud": {"essential": True, "value": ways.client_id},
        "sub": {"essential": True},
    }
    expected = {
        "nonce": attempt.nonce,
        "client_id": ways.client_id,
        "access_token": tokens.get("access_token"),
    }
    try:
        token = jwt.decode(tokens["id_token"], KeySet.import_key_set(keys), ALGORITHMS)
        CodeIDToken(token.claims, token.header, options, expected).validate(leeway=60)
    except (JoseError, KeyError, TypeError, ValueError) as error:
        raise InputError(_NOT_PROVEN) from error
    return token.claims
