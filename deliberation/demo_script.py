"""What the demo's made-up people think and say."""

from typing import NamedTuple


class Project(NamedTuple):
    title: str
    cost: int
    town: tuple[int, int]
    """The chance in per cent that someone from the town ticks it, before and after talking."""
    village: tuple[int, int]


BUDGET = 200_000
PROJECTS = {
    "square": Project("New paving for Market Square", 90_000, (90, 80), (10, 20)),
    "lights": Project("Floodlights for the castle", 60_000, (85, 30), (5, 5)),
    "cinema": Project("Summer cinema in the castle yard", 45_000, (80, 45), (15, 15)),
    "trees": Project("Shade trees for the High Street", 25_000, (45, 70), (20, 35)),
    "bus": Project("An evening bus to the villages", 55_000, (5, 70), (95, 95)),
    "path": Project("A lit path to Oakhill school", 30_000, (10, 60), (90, 90)),
    "hall": Project("A new roof for North Heath hall", 70_000, (5, 15), (85, 60)),
}

NAMES = (
    "Ash", "Bay", "Briar", "Clover", "Daisy", "Elm", "Fern", "Flax", "Gorse", "Hazel", "Heath",
    "Holly", "Iris", "Ivy", "Juniper", "Laurel", "Lily", "Linden", "Maple", "Moss", "Myrtle",
    "Olive", "Pine", "Poppy", "Reed", "Rose", "Rowan", "Rue", "Sage", "Sorrel", "Tansy", "Teasel",
    "Thorn", "Violet", "Willow", "Yarrow",
)  # fmt: skip

CHAT = (
    "Hello, everyone. I live out past Oakhill, and I came for the evening bus.",
    "I run a stall on the square. Two people tripped on the paving last month.",
    "When does the last bus leave now?",
    "Ten past six. My son had to turn down a job in town because of it.",
    "I didn’t know that. I had ticked the floodlights, but I’m less sure now.",
    "Could we afford the paving and the bus, if we let the floodlights wait?",
)

# The option, whether it is for it, the words, and the per cent of people who find it a good point.
ARGUMENTS = (
    ("bus", True, "The last bus leaves at ten past six, so villagers can’t take evening jobs.", 70),
    ("square", True, "Wheelchairs and pushchairs can hardly cross the broken paving.", 55),
    ("lights", False, "Floodlights cost money every night, and bats roost in the tower.", 50),
    ("path", True, "In winter, children walk to school along a dark road with no pavement.", 45),
    ("bus", False, "The money lasts one year. Who pays for the bus after that?", 35),
    ("hall", False, "The roof would take a third of the budget, and a grant may cover it.", 25),
    ("cinema", True, "It is the one thing on the list that teenagers asked for.", 15),
)

RECOMMENDATION = "Run the evening bus for a year, count its passengers, and publish the figures."
DISSENT = "One year is too short. People won’t take a job if the bus may stop."
