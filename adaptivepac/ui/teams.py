"""The plain names of the kinds of ghosts, and a line on what each is like."""

from typing import NamedTuple

from adaptivepac.play.run.spec import short_name


class TeamKind(NamedTuple):
    name: str
    method: str
    about: str


KINDS = {
    "lookahead": TeamKind("Hunters", "look-ahead", "They learn your routes, and set traps on them."),
    "neural": TeamKind(
        "Evolvers",
        "networks",
        "Four small networks. As you play, the weakest makes way for a child of the best.",
    ),
    "imitation": TeamKind(
        "Copycats", "imitation", "They live by simple rules, and copy those of whoever does best against you."
    ),
    "rehearsal": TeamKind(
        "Rehearsers",
        "rehearsal",
        "They try out tactics on a model of you, and keep those that make a close game.",
    ),
    "neural-2004": TeamKind(
        "Old Evolvers", "networks, as in 2004", "The evolving networks just as they were first published."
    ),
    "personalities": TeamKind(
        "Characters", "never learn", "One chases, one aims ahead, one flanks, and one is shy."
    ),
    "near-optimal": TeamKind(
        "Pack", "never learn", "They spread out and close in from all sides. Hard to escape."
    ),
    "followers": TeamKind(
        "Followers", "never learn", "They head straight for you, always. Lead them in circles."
    ),
    "random": TeamKind("Wanderers", "never learn", "They take any turn at all, and catch you only by luck."),
    "aggressive": TeamKind("Chargers", "networks", "Networks that were bred to come straight at you."),
    "blocking": TeamKind("Blockers", "networks", "Networks that were bred to stand in your way."),
    "hybrid": TeamKind("All-rounders", "networks", "Networks that were bred both to chase and to block."),
}
"""The keys are what `--brain` takes. The last three are saved teams that come with the game."""

FIRST_TEAM = "lookahead"
"""The ghosts that a new player meets."""
LEARNERS = (FIRST_TEAM, "neural", "imitation")


def _kind(choice: str) -> TeamKind | None:
    return KINDS.get(choice.partition("(")[0].lower())


def plain_name(choice: str) -> str:
    """A brain or a team that the game does not come with keeps its own name."""
    kind = _kind(choice)
    return kind.name if kind else short_name(choice)


def method(brain: str) -> str:
    kind = _kind(brain)
    return kind.method if kind else "plug-in"


def about(brain: str) -> str:
    kind = _kind(brain)
    return kind.about if kind else "These ghosts come from a plug-in."


def why_no_rank(brain: str) -> str:
    """A sentence for the title, or nothing for the ghosts that give a rank."""
    if not brain or _kind(brain) is KINDS[FIRST_TEAM]:
        return ""
    return "Only the Hunters can measure your rank."
