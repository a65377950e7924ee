from elections.forms.ballot_parts import fold
from elections.models import Option

MAX_LENGTH = 200


def matches(option: Option, words: str) -> bool:
    """Every word is in its title, id, district or categories, whatever the case or accents."""
    if not words:
        return True
    text = fold(searched_text(option))
    return all(word in text for word in fold(words[:MAX_LENGTH]).split())


def searched_text(option: Option) -> str:
    names = [option.district, *option.categories]
    names += [read for name in names if (read := option.contest.election.named(name)) != name]
    return " ".join([option.shown("title"), option.title, option.key, *names])
