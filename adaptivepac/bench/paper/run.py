"""Lays the experiments out as parts, in two stages, since some begin from evolved ghosts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product
from pathlib import Path

from adaptivepac.bench.arguments import Progress
from adaptivepac.bench.paper import experiments
from adaptivepac.bench.paper.experiments import Team
from adaptivepac.bench.paper.published import PLAYERS, STYLES
from adaptivepac.bench.paper.sizes import ARMS, GUARDED, READINGS, SCHOOLS, Sizes
from adaptivepac.bench.parts import Part, Record, Shelf, complete
from adaptivepac.bench.pool import Spread
from adaptivepac.brains.registry import BUILT_IN, load_brain
from adaptivepac.learning.memory import TeamMemory, new_memory
from adaptivepac.sim.chance import derive_seed

Records = dict[tuple[str | int, ...], Record]

ORDERS = list(permutations(PLAYERS))
STARTS = list(product(PLAYERS, STYLES))
ADAPTING = [name for name in ARMS if name != GUARDED]
_MIDDLE_OF_AGGRESSIVE = 0.675


@dataclass(frozen=True)
class Reproduction:
    sizes: Sizes
    seed: int
    guests: Mapping[str, TeamMemory]
    """Somebody's own learners, by name, to join the race."""

    def evolutions(self) -> list[tuple[str, str, int]]:
        """Pooling the entropy changes no game, so that reading takes the default one's ghosts."""
        counts = {"default": self.sizes.seeds, "turn-back": len(STYLES), "stand": len(STYLES)}
        return [(name, player, at) for name in counts for player in PLAYERS for at in range(counts[name])]

    def racers(self) -> list[str]:
        return [*(name for name in BUILT_IN if load_brain(name).learns), *self.guests]

    def part_count(self) -> int:
        first = len(self.evolutions()) + len(SCHOOLS) * self.sizes.imitation_runs
        by_player = (len(self.racers()) + len(READINGS)) * len(PLAYERS)
        return first + by_player + len(ARMS) * len(STARTS) + len(ADAPTING) * len(ORDERS)

    def starts(self, records: Records, reading: str, player: str) -> dict[str, Record]:
        """By style: the evolution with the highest P, the one nearest the aggressive band, and the lowest."""
        wanted = ("default" if reading == "pooled" else reading, player)
        found = [records["evolution", *name] for name in self.evolutions() if name[:2] == wanted]
        lowest, *between, highest = sorted(found, key=lambda record: record["performance"])
        middle = min(between, key=lambda record: abs(record["performance"] - _MIDDLE_OF_AGGRESSIVE))
        return dict(zip(STYLES, (highest, middle, lowest), strict=True))


def _first_stage(reproduction: Reproduction) -> Iterator[Part]:
    """Long parts come first in each stage, so that no worker is left alone with one at its end."""
    sizes, seed_for = reproduction.sizes, partial(derive_seed, reproduction.seed)
    for name, player in product(reproduction.racers(), PLAYERS):
        seed = seed_for("race", player)
        memory = reproduction.guests.get(name) or new_memory(load_brain(name), seed)
        work = partial(experiments.race, sizes, seed, memory, player)
        yield Part(("race", name, player), work, kept=name not in reproduction.guests)
    for reading, player, number in reproduction.evolutions():
        work = partial(experiments.evolution, sizes, seed_for("evolution", player, number), reading, player)
        yield Part(("evolution", reading, player, number), work)
    for (name, school), number in product(SCHOOLS.items(), range(sizes.imitation_runs)):
        player = PLAYERS[number % len(PLAYERS)]
        work = partial(experiments.schooling, sizes, seed_for("imitation", number), school, player)
        yield Part(("imitation", name, number), work)


def _second_stage(reproduction: Reproduction, records: Records) -> Iterator[Part]:
    """Arms share their seeds, so that they differ by their learning and not by their luck."""
    sizes, seed_for = reproduction.sizes, partial(derive_seed, reproduction.seed)

    def teams(reading: str, player: str) -> dict[str, Team]:
        return {
            style: record["team"] for style, record in reproduction.starts(records, reading, player).items()
        }

    for name, (player, style) in product(sorted(ARMS, key=lambda name: name != GUARDED), STARTS):
        start, seed = teams(ARMS[name].reading, player)[style], seed_for("online", player, style)
        yield Part(
            ("online", name, player, style), partial(experiments.online, sizes, seed, ARMS[name], start)
        )
    for reading, player in product(READINGS, PLAYERS):
        work = partial(
            experiments.table_column, sizes, seed_for("table"), reading, player, teams(reading, player)
        )
        yield Part(("table", reading, player), work)
    for name, order in product(ADAPTING, ORDERS):
        start, seed = teams(ARMS[name].reading, order[0])["aggressive"], seed_for("adaptation", *order)
        work = partial(experiments.adaptation, sizes, seed, ARMS[name], order, start)
        yield Part(("adaptation", name, *order), work)


def run(reproduction: Reproduction, folder: Path, spread: Spread, progress: Progress) -> tuple[Records, int]:
    """Finished parts are kept in `folder`. Also returns how many were found there, and not done again."""
    shelf, total = Shelf(folder, (reproduction.sizes, reproduction.seed)), reproduction.part_count()
    first, kept = complete(
        list(_first_stage(reproduction)), shelf, spread, lambda done, _: progress(done, total)
    )
    parts = list(_second_stage(reproduction, first))
    second, more = complete(parts, shelf, spread, lambda done, _: progress(len(first) + done, total))
    return first | second, kept + more
