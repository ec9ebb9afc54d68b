"""The series of games behind an environment.

Arenas and teams hold addresses of memory and of machine code. So a copy or a pickle keeps only plain
data, and builds them again.
"""

from typing import Any

import numpy as np

from adaptivepac.bench.arguments import known_challenge, whole
from adaptivepac.bench.entrant import BrainChoice, CodeChoice, is_saved, open_entrant
from adaptivepac.bench.score import series_of
from adaptivepac.brains.conditions import Conditions
from adaptivepac.brains.contract import Ranked
from adaptivepac.envs.terms import PlugIn, Terms
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.learning.memory import TeamMemory, new_memory, team_of
from adaptivepac.play.session import Session
from adaptivepac.players.external import ExternalPlayer
from adaptivepac.sim.policy import Actor
from adaptivepac.sim.position import Position
from adaptivepac.sim.steering import keyboard
from adaptivepac.support.errors import BadInputError

_HUNTERS_RANK = 16  # in the arcade of version 1; at their first strength they seldom catch a linear policy


class Opponents:
    """The ghosts that an agent plays against, and the terms of its games."""

    def __init__(
        self,
        ghosts: BrainChoice | None = None,
        *,
        learn: bool = False,
        challenge: str | float | None = None,
        rank: int | None = None,
        code: CodeChoice = None,
        **terms: Any,
    ) -> None:
        self.terms, self.learn = Terms(None, **terms), learn
        if ghosts is None and self.terms.version and self.terms.matchup.rules.arcade:
            ghosts, rank = "lookahead", _HUNTERS_RANK if rank is None and not learn else rank
        elif ghosts is None:
            ghosts = "personalities" if self.terms.version else "followers"
        entrant = open_entrant(ghosts, 0, code)
        self._plug_in, self.brain = PlugIn(entrant.brain), entrant.brain
        self._saved = entrant.memory if is_saved(ghosts) else None
        self._challenge = known_challenge(challenge)
        self._rank = None if rank is None else whole("rank", rank)
        if learn and not self.brain.learns:
            raise BadInputError(f"learn=True needs ghosts that learn, and {self.brain.name} does not.")
        if challenge is not None and not learn:
            raise BadInputError("A challenge is an aim of learning, so it needs learn=True.")
        if rank is not None and not isinstance(self.brain, Ranked):
            raise BadInputError(f"A rank needs ghosts that have ranks, and {self.brain.name} has none.")

    @property
    def conditions(self) -> Conditions:
        return self.terms.matchup.conditions(self._challenge, self._rank)

    def first_memory(self, seed: int) -> TeamMemory:
        return self._saved or new_memory(self.brain, seed)

    def is_seeded(self) -> bool:
        """Returns whether the first memory depends on the seed."""
        used, fresh = np.random.default_rng(0), np.random.default_rng(0)
        self.brain.start(used)
        draws = {(rng.random(), rng.spawn(1)[0].random()) for rng in (used, fresh)}
        return not self._saved and len(draws) > 1

    def team(self, memory: TeamMemory) -> Actor:
        return team_of(self.brain, memory, self.conditions)

    def games(self, seed: int) -> "FrozenGames | LearningGames":
        return (LearningGames if self.learn else FrozenGames)(self, seed)


class ScoredGames:
    """The games of `bench score`, of which the first has begun."""

    def __init__(self, terms: Terms, seed: int) -> None:
        self._terms, self._series, self._number = terms, series_of(seed), 0
        self.arena = terms.arena()
        self.arena.begin(self._series)

    @property
    def position(self) -> Position:
        return self.arena.position

    def new_game(self) -> None:
        self._number += 1
        self.arena.begin(self._series, self._number)

    def __getstate__(self) -> dict[str, Any]:
        player = self.arena.player.choose
        mind = (player.player, player.rng) if isinstance(player, ExternalPlayer) else None
        return {"_plug_in": PlugIn(mind and mind[0]), **vars(self), "arena": (self.position.bytes, mind)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, arena=state["_terms"].arena())
        self.position.bytes[:], mind = state["arena"]
        if isinstance(player := self.arena.player.choose, ExternalPlayer) and mind:
            player.player, player.rng = mind


class FrozenGames(ScoredGames):
    """The same games, with ghosts of their own and the player's moves from outside."""

    def __init__(self, opponents: Opponents, seed: int) -> None:
        super().__init__(opponents.terms, seed)
        self._opponents, self.memory = opponents, opponents.first_memory(seed)
        self._team: Actor | None = None

    def step(self, move: int) -> None:
        self._team = self._team or self._opponents.team(self.memory)
        self.arena.player = keyboard(move)
        self.arena.advance(self._team, 1)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_team": None}


class LearningGames:
    """The games of `bench learn`."""

    def __init__(self, opponents: Opponents, seed: int) -> None:
        self._opponents, self._seed = opponents, seed
        self._open(opponents.first_memory(seed))

    @property
    def position(self) -> Position:
        return self._session.position

    @property
    def memory(self) -> TeamMemory:
        return self._session.memory

    def new_game(self) -> None:
        self._session.new_game()

    def step(self, move: int) -> None:
        self._session.step(move)

    def __getstate__(self) -> tuple[Any, ...]:
        return self._opponents, self._seed, self.memory, self._session.log, self.position.bytes

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._opponents, self._seed, memory, log, position = state
        self._open(memory)
        self._session.take_up(log)
        self.position.bytes[:] = position  # a log lacks the ghosts' notes and their random state

    def _open(self, memory: TeamMemory) -> None:
        opponents, conditions = self._opponents, self._opponents.conditions
        self._session = Session(conditions, opponents.brain, memory, learner=InlineLearner(), seed=self._seed)
        self._session.new_game(conditions, opponents.terms.start)
