"""The plain names of the kinds of ghosts, and a line on what each is like."""

from typing import NamedTuple

from adaptivepac.play.run.spec import short_name


class Kind(NamedTuple):
    name: str
    method: str
    about: str


KINDS = {
    "lookahead": Kind(
        "Hunters", "look-ahead", "They learn your habits, guess your next turn, and get there first."
    ),
    "neural": Kind(
        "Evolvers",
        "networks",
        "Four small networks. As you play, the weakest makes way for a child of the best.",
    ),
    "imitation": Kind(
        "Copycats", "imitation", "They live by simple rules, and copy those of whoever does best against you."
    ),
    "rehearsal": Kind(
        "Rehearsers",
        "rehearsal",
        "They try out tactics on a model of you, and keep those that make a close game.",
    ),
    "neural-2004": Kind(
        "Old Evolvers", "networks, as in 2004", "The evolving networks just as they were first published."
    ),
    "personalities": Kind(
        "Characters", "never learn", "One chases, one aims ahead, one flanks, and one is shy."
    ),
    "near-optimal": Kind(
        "Pack", "never learn", "They spread out and close in from all sides. Hard to escape."
    ),
    "followers": Kind(
        "Followers", "never learn", "They head straight for you, always. Lead them in circles."
    ),
    "random": Kind("Wanderers", "never learn", "They take any turn at all, and catch you only by luck."),
    "aggressive": Kind("Chargers", "networks", "Networks that were bred to come straight at you."),
    "blocking": Kind("Blockers", "networks", "Networks that were bred to stand in your way."),
    "hybrid": Kind("All-rounders", "networks", "Networks that were bred both to chase and to block."),
}
"""By the name that `--brain` takes. The last three are saved teams that come with the game."""

FIRST_TEAM = "lookahead"
"""The ghosts that a new player meets."""
LEARNERS = (FIRST_TEAM, "neural", "imitation")


def _kind(choice: str) -> Kind | None:
    return KINDS.get(choice.partition("(")[0].lower())


def plain_name(choice: str) -> str:
    """Of a brain or a team. One that the game does not come with keeps its own name."""
    kind = _kind(choice)
    return kind.name if kind else short_name(choice)


def method(brain: str) -> str:
    kind = _kind(brain)
    return kind.method if kind else "plug-in"


def about(brain: str) -> str:
    kind = _kind(brain)
    return kind.about if kind else "These ghosts come from a plug-in."
