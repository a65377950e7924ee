"""Encryption under the site's secret key, for what must be read back: it is never a hash."""

import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.crypto import salted_hmac

from foundation.messages import InputError, _

_NONCE_BYTES = 12


def seal(data: bytes) -> bytes:
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + _cipher().encrypt(nonce, data, None)


def unseal(sealed: bytes) -> bytes:
    try:
        return _cipher().decrypt(sealed[:_NONCE_BYTES], memoryview(sealed)[_NONCE_BYTES:], None)
    except InvalidTag:
        raise InputError(_("This was saved under another secret key. Enter it again.")) from None


def _cipher() -> AESGCM:
    return AESGCM(salted_hmac("cmas.sealing", "key", algorithm="sha256").digest())
