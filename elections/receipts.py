"""A receipt is a secret that only the voter has. Its hash, the tracker, is the ballot's key."""

import hashlib
import hmac
import secrets

GROUPS = 6
DIGITS = 4 * GROUPS


def new_receipt() -> str:
    """Digits only, so that nobody takes it for a voting code: 79 random bits."""
    return "-".join(f"{secrets.randbelow(10_000):04}" for _group in range(GROUPS))


def digits_of(typed: str) -> str:
    """From any script, as ASCII."""
    digits = "".join(filter(str.isdecimal, typed))
    return digits if digits.isascii() else "".join(str(int(digit)) for digit in digits)


def tracker_of(receipt: str) -> str:
    """Plain SHA-256 of the digits, so that a voter can work it out without this site."""
    return hashlib.sha256(digits_of(receipt).encode()).hexdigest()


def binding_of(receipt: str, voter_key: str) -> str:
    """Ties a ballot to its voter for whoever holds the receipt, and for nobody else."""
    return hmac.new(digits_of(receipt).encode(), voter_key.encode(), "sha256").hexdigest()
