import math
import re

import pytest

from foundation.access.codes import ALPHABET, hash_code, new_code

CODE = "2K5M-8VDJ-9WFE-H6TC"


def test_codes_are_grouped_and_use_enough_of_the_alphabet_for_60_bits():
    codes = {new_code() for _ in range(2000)}
    assert len(codes) == 2000
    assert all(re.fullmatch(r"\w{4}(-\w{4}){3}", code) for code in codes)
    seen = [set(column) for column in zip(*codes, strict=True)]
    assert sum(math.log2(len(characters)) for characters in seen) >= 60


@pytest.mark.parametrize("alike", ["0OQD", "1IL", "2Z", "5S", "8B", "UV"])
def test_at_most_one_of_each_set_of_look_alikes_is_printed(alike):
    assert len(set(alike) & set(ALPHABET)) <= 1


@pytest.mark.parametrize(
    "typed",
    [
        "2k5m-8vdj-9wfe-h6tc",
        " 2K5M 8VDJ\u00a09WFE\u200bH6TC\n",
        "2K5M–8VDJ—9WFE.H6TC",
        "ZKSM-BUOI-9WFE-H6TC",
        "２Ｋ５Ｍ8VDJ9WFEH6TC",
    ],
)
def test_a_code_is_the_same_however_it_is_typed(typed):
    assert hash_code(typed) == hash_code(CODE)


def test_forgiveness_never_merges_two_real_codes():
    assert len({hash_code(CODE[:-1] + last) for last in ALPHABET}) == len(ALPHABET)


def test_the_hash_depends_on_the_secret_key(settings):
    before = hash_code(CODE)
    settings.SECRET_KEY = "another site's key"
    assert hash_code(CODE) != before
