"""Makes `{{ form }}` and `{{ field.as_field_group }}` use the templates in templates/forms/."""

from django.forms import BoundField
from django.forms.renderers import TemplatesSetting


class Field(BoundField):
    @property
    def focus_id(self) -> str:
        """Where a link in the error summary leads. A group of inputs has no one label."""
        return self.id_for_label or f"{self.auto_id}_group"


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = Field
