from django.utils.translation import gettext_lazy as _

from negotiation.kinds.base import Kind


class Contract(Kind):
    summary = _("Two people say in private what they want. A mediator suggests a fair deal.")
    settling_view = "negotiation:proposal"
