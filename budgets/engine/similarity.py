"""Which proposals share rare words with the one being typed. It needs no dictionary."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from foundation.tables.table import plain_words

COMPARED_CHARACTERS = 500
"""Of each index: the title, the place and the opening say what a proposal is about."""
_STEM_LETTERS = 5
_MOST_TERMS = 10
_OUTSIDE_THE_TITLE = 0.6
_NEARLY = 0.7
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
    titles = _Titles({key: index[: title_ends[key]] for key, index in indexes.items()})
    for term, emphasis in terms.items():
        shares = {
            key: 1 if at < title_ends[key] else _OUTSIDE_THE_TITLE
            for key, index in indexes.items()
            if (at := index.find(term)) >= 0
        }
        for key in titles.nearly(in_title.get(term, ""), is_known=bool(shares)):
            shares[key] = max(shares.get(key, 0), _NEARLY)
        weight = emphasis * math.log(1 + len(indexes) / max(len(shares), 1))
        # Typing on must not push out what the title found.
        whole += weight if term in in_title or not in_title else 0
        for key, share in shares.items():
            scores[key] = scores.get(key, 0) + weight * share
    close = (key for key, score in scores.items() if score >= _LEAST_SHARE * whole)
    return heapq.nsmallest(most, close, key=lambda key: (-scores[key], key))


def _terms(text: str, common: Collection[str]) -> dict[str, str]:
    """The start of each word, with the word. Without spaces, pairs of characters."""
    terms: dict[str, str] = {}
    for word in plain_words(text).split():
        if _UNSPACED.search(word):
            terms |= {word[at : at + 2]: "" for at in range(len(word) - 1)}
        elif len(word) > 2 and word not in common:
            stem = word[:_STEM_LETTERS]
            terms[" " + (stem.removesuffix("s") if len(stem) > 3 else stem)] = word
    return dict(list(terms.items())[:_MOST_TERMS])


class _Titles:
    """Finds what the start of a word misses: a short word's other endings, and slips in typing."""

    def __init__(self, titles: Mapping[int, str]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        for key, title in titles.items():
            for word in title.split():
                self._holders[word].append(key)
        self._letters = set("".join(self._holders))

    def nearly(self, word: str, *, is_known: bool) -> set[int]:
        """A short word that others use is no slip: “beach” is not “bench”."""
        if not 4 <= len(word) <= 30:
            return set()
        start = word[:3]
        near = [one for one in self._holders if one[:3] == start and _share_a_root(word, one)]
        if len(word) >= (7 if is_known else 5):
            slips = set(self._slips(word))
            near += [
                one
                for one in self._holders
                if one in slips or one[:-1] in slips or one[:-2] in slips
            ]
        return {key for one in near for key in self._holders[one]}

    def _slips(self, word: str) -> Iterator[str]:
        """One letter dropped, swapped, changed or added, from the word's own script."""
        letters = [one for one in self._letters if ord(one) >> 8 == ord(word[0]) >> 8]
        for at in range(len(word) + 1):
            before, after = word[:at], word[at:]
            yield before + after[1:]
            yield before + after[1:2] + after[:1] + after[2:]
            for letter in letters:
                yield before + letter + after[1:]
                yield before + letter + after


def _share_a_root(word: str, other: str) -> bool:
    """As “cycling” and “cycle”, or “buses” and “bus”."""
    root = sum(word[:size] == other[:size] for size in range(1, min(len(word), len(other)) + 1))
    ending = max(len(word), len(other)) - root
    return ending <= 3 if root >= 4 else root == len(other) and ending <= 2
