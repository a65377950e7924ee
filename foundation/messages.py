"""Sentences that code without Django can raise or return, and the site can translate."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


def _(template: str) -> str:
    """Mark a template for the translation catalogue; it is translated where it is shown."""
    return template


@dataclass(frozen=True)
class Message:
    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.values

    def naming(self, named: Callable[[str], str]) -> "Message":
        """With the names in it as the reader knows them."""
        values = {k: named(v) if isinstance(v, str) else v for k, v in self.values.items()}
        return Message(self.template, values)

    def __str__(self) -> str:
        return self.render()


class InputError(ValueError):
    """Something a person gave us is wrong. Says the cause and, for a file, the line."""

    def __init__(self, template: str, /, *, line: int | None = None, **values: object) -> None:
        super().__init__(template)
        self.cause = Message(template, values)
        self.line = line

    def render(self, translate: Callable[[str], str] = str) -> str:
        cause = self.cause.render(translate)
        if self.line is None:
            return cause
        return translate(_("Line %(line)s: %(cause)s")) % {"line": self.line, "cause": cause}

    def __str__(self) -> str:
        return self.render()
