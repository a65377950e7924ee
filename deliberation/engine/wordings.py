"""Comparing short texts, in any language."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

ALIKE = 0.3
"""The least mean cosine between the runs of letters of two groups at which they are joined."""

type Change = tuple[Literal["same", "removed", "added"], str]


def alike(texts: Sequence[str]) -> list[list[int]]:
    """Each text once, by index, in groups that use similar words. Earlier texts come first."""
    if len(texts) < 2:
        return [[index] for index in range(len(texts))]
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer

    runs = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True)
    vectors = runs.fit_transform(texts)
    distances = 1 - (vectors @ vectors.T).toarray()
    # The closest pairs join first, so a shared opening phrase does not pull a text from its like.
    joining = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - ALIKE
    )
    groups: dict[int, list[int]] = {}
    for index, label in enumerate(joining.fit_predict(distances)):
        groups.setdefault(label, []).append(index)
    return list(groups.values())


def changes(old: str, new: str) -> list[Change]:
    """Word by word. Without what was added it spells `old`; without what was removed, `new`."""
    before, after = (re.findall(r"\s*\w+|\s*\W", text) for text in (old, new))
    found: list[Change] = []
    for step, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if end > start:
            found.append(("same" if step == "equal" else "removed", "".join(before[start:end])))
        if step in ("replace", "insert"):
            found.append(("added", "".join(after[new_start:new_end])))
    return found
