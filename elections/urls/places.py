"""Where pages live."""

ORGANISATION = "manage/<slug:org>/"
VOTE = ORGANISATION + "votes/<slug:key>/"
CONTEST = VOTE + "contests/<int:contest>/"
PUBLIC = "votes/<slug:key>/"
SERIES = ORGANISATION + "series/<slug:key>/"
MEMBER = "series/<slug:key>/"
