"""Any of a kind's questions, including those that have nothing in the drawing to point at."""

from collections.abc import Callable
from string import ascii_uppercase

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from allocations import lists
from allocations.engine.problem import Problem, Question, QuestionKind


class QuestionForm(forms.Form):
    def __init__(
        self,
        problem: Problem,
        kind: QuestionKind,
        asker: str,
        data: QueryDict | None = None,
        named: Callable[[str], str] = str,
    ) -> None:
        super().__init__(data, auto_id=f"ask-{kind.name}-%s")
        who, *fields = kind.fields
        self.kind, self.given = kind, {who: asker}
        blanks = {}
        for letter, field in zip(ascii_uppercase, fields, strict=False):
            sheet = lists.sheet_named(type(problem), kind.fields[field])
            noun = gettext(sheet.columns[sheet.key - 1].label)
            blanks[field] = f"{noun} {letter}" if fields[1:] else noun
            names = problem.choices(sheet.name, asker)
            if sheet is problem.sheets[0]:
                names = [name for name in names if name != asker]
            choices = [(name, named(name)) for name in names]
            self.fields[field] = forms.ChoiceField(label=blanks[field], choices=choices)
        bracketed = {field: f"[{blank}]" for field, blank in blanks.items()}
        self.wording = problem.word(Question(kind.name, self.given | bracketed)).render(gettext)

    @property
    def question(self) -> Question:
        return Question(self.kind.name, self.given | self.cleaned_data)
