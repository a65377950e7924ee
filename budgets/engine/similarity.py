"""Which proposals share rare words with the one being typed. It needs no dictionary."""

import heapq
import math
import re
from collections.abc import Collection, Mapping

from foundation.tables.table import plain_words

COMPARED_CHARACTERS = 500
"""Of each index: the title, the place and the opening say what a proposal is about."""
_STEM_LETTERS = 5
_MOST_TERMS = 10
_OUTSIDE_THE_TITLE = 0.6
_LEAST_SHARE = 0.3
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


def index_of(title: str, text: str) -> str:
    """Plain words, once each, with a space before each and a bar after the title's."""
    return f" {plain_words(title)} | {' '.join(dict.fromkeys(plain_words(text).split()))} "


def most_similar(
    title: str, text: str, indexes: Mapping[int, str], common: Collection[str] = (), most: int = 5
) -> list[int]:
    """Keys of those that hold the largest share of the typed words, each weighed by its rarity."""
    in_title = _terms(title, common)
    terms = dict.fromkeys(_terms(text, common), _OUTSIDE_THE_TITLE**2)
    terms |= dict.fromkeys(in_title, 1.0)
    scores: dict[int, float] = {}
    whole = 0.0
    title_ends = {key: index.find("|") for key, index in indexes.items()}
    for term, emphasis in terms.items():
        holders = {key: at for key, index in indexes.items() if (at := index.find(term)) >= 0}
        weight = emphasis * math.log(1 + len(indexes) / max(len(holders), 1))
        # Typing on must not push out what the title found.
        whole += weight if term in in_title or not in_title else 0
        for key, at in holders.items():
            is_title = at < title_ends[key]
            scores[key] = scores.get(key, 0) + weight * (1 if is_title else _OUTSIDE_THE_TITLE)
    close = (key for key, score in scores.items() if score >= _LEAST_SHARE * whole)
    return heapq.nsmallest(most, close, key=lambda key: (-scores[key], key))


def _terms(text: str, common: Collection[str]) -> list[str]:
    """The starts of words, so that endings do not matter. Without spaces, pairs of characters."""
    terms = []
    for word in plain_words(text).split():
        if _UNSPACED.search(word):
            terms += [word[at : at + 2] for at in range(len(word) - 1)]
        elif len(word) > 2 and word not in common:
            stem = word[:_STEM_LETTERS]
            terms.append(" " + (stem.removesuffix("s") if len(stem) > 3 else stem))
    return list(dict.fromkeys(terms))[:_MOST_TERMS]
