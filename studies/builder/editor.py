"""The form for one part of a design, with all the parts inside it.

Until it is saved, everything is held in the form, so rows can be added and moved while others
are still half filled in.
"""

from contextlib import suppress
from typing import Any

from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict
from pydantic import ValidationError

from foundation.messages import InputError
from studies.actions import drafting
from studies.actions.designing import draft_of
from studies.builder import typed
from studies.builder.layout import Layout
from studies.builder.merging import Change
from studies.builder.sections import Section
from studies.definition.faults import Problem, problems_in
from studies.definition.shapes import fields_of
from studies.definition.spec import Spec
from studies.models import Study
from studies.naming import names_in_use, names_to_pick

_SALT = "studies.builder"


class Editor:
    def __init__(
        self,
        study: Study,
        section: Section,
        data: dict[str, Any],
        base: dict[str, Any] | None,
        taken: list[str] | None = None,
    ) -> None:
        self.study, self.section, self.data, self.base = study, section, data, base
        self.design = draft_of(study)
        self.names = names_to_pick(self.design)
        # As when the form was opened, so that sending it twice suggests the same names twice.
        self.taken = sorted(names_in_use(self.design)) if taken is None else taken
        self.faults: list[Problem] = []
        self.clashes: list[Change] = []
        self.focus = ""

    @classmethod
    def from_post(cls, study: Study, section: Section, post: QueryDict) -> "Editor":
        try:
            base, taken = signing.loads(post.get("_base", ""), salt=_SALT + section.name)
        except signing.BadSignature:
            raise BadRequest from None
        return cls(study, section, typed.read_part(post, section.shape), base, taken)

    def rearrange(self, post: QueryDict) -> None:
        self.focus = typed.rearrange(self.data, self.section.shape, post)

    def save(self) -> bool:
        shape, fallback = self.section.shape, self.section.name.removesuffix("s")
        data = typed.named(self.data, shape, set(self.taken), fallback)
        data = typed.with_stored_values(data, self.names["variable"] | self._own_variables(data))
        try:
            part = (shape.class_of(data.get("kind")) or Spec).model_validate(data)
            mine = part.model_dump(mode="json")
            if not self.section.is_list and self.base:
                mine = {name: mine[name] for name in self.base if name in mine}
            clash = drafting.save_part(self.study, self.section, mine, self.base)
        except ValidationError as error:
            self.faults = problems_in(error, data)
        except InputError as refusal:
            self.faults = [Problem((), refusal.cause)]
        else:
            if clash is None:
                return True
            self.data, self.base, self.clashes = clash.merged, clash.theirs, clash.changes
        return False

    def _own_variables(self, data: dict[str, Any]) -> dict[str, Any]:
        """Of the questions on this page that are complete, whether or not it has been saved."""
        found: dict[str, Any] = {}
        spec = self.section.shape.class_of(data.get("kind")) or Spec
        for name, (_info, shape) in fields_of(spec).items():
            if shape.item and shape.item.kinds:
                for row in data.get(name, ()):
                    with suppress(ValidationError):
                        found |= {v.name: v for v in shape.item.kinds.read(row).variables()}
        return found

    def context(self) -> dict[str, Any]:
        shape = self.section.shape
        own = self._own_variables(typed.named(self.data, shape, set(self.taken), "item"))
        layout = Layout(
            self.names | {"variable": self.names["variable"] | own}, self.faults, self.focus
        )
        return {
            "study": self.study,
            "section": self.section,
            "part": layout.part(self.data, shape),
            "description": getattr(shape.class_of(self.data.get("kind")), "kind_description", ""),
            "errors": layout.errors,
            "clashes": self.clashes,
            "base": signing.dumps(
                [self.base, self.taken], salt=_SALT + self.section.name, compress=True
            ),
        }
