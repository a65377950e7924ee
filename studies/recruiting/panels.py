"""What each panel calls its ids, and how people are sent back to it."""

from dataclasses import dataclass
from urllib.parse import quote

from studies.models.recruiting import Entry, Recruitment, Way


@dataclass(frozen=True)
class Panel:
    id_parameter: str
    submission_parameter: str = ""
    link_query: str = ""
    """What the researcher pastes after the link, where the panel does not add it by itself."""
    return_url: str = ""
    """Where a code leads, if no address is given."""
    pays_reward: bool = False


PANELS: dict[str, Panel] = {
    Way.PROLIFIC: Panel(
        "PROLIFIC_PID",
        "SESSION_ID",
        "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
        "https://app.prolific.com/submissions/complete?cc={code}",
        pays_reward=True,
    ),
    Way.MTURK: Panel("workerId", "assignmentId", pays_reward=True),
    Way.CLOUDRESEARCH: Panel("participantId", "assignmentId", pays_reward=True),
    Way.SONA: Panel("id", link_query="id=%SURVEY_CODE%"),
    Way.OTHER: Panel("id"),
}


def id_parameter(recruitment: Recruitment) -> str:
    return recruitment.id_parameter or PANELS[recruitment.way].id_parameter


def link_query(recruitment: Recruitment) -> str:
    panel = PANELS.get(recruitment.way)
    if not panel or not panel.link_query:
        return ""
    return f"?{id_parameter(recruitment)}={panel.link_query.partition('=')[2]}"


def way_back(recruitment: Recruitment, outcome: str, entry: Entry) -> tuple[str, str]:
    """The code and the address for someone who ended like this. Either may be empty."""
    screened_out = (recruitment.screened_out_code, recruitment.screened_out_url)
    over_quota = (recruitment.over_quota_code, recruitment.over_quota_url)
    code, url = {
        "completed": (recruitment.completed_code, recruitment.completed_url),
        "screened_out": screened_out,
        "over_quota": over_quota if any(over_quota) else screened_out,
    }.get(outcome, ("", ""))
    if code and not url and entry.way in PANELS:
        url = PANELS[entry.way].return_url
    # A one-time code lets its holder in, so it is never sent to another site.
    person = "" if entry.way == Way.CODE else entry.reference
    for name, value in {"code": code, "id": person, "submission": entry.submission}.items():
        url = url.replace(f"{{{name}}}", quote(value, safe=""))
    return code, url
