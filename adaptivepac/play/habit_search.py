"""Looks for each kind of habit in a player's games. docs/dossier.md says what each one counts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from adaptivepac.measures.trace import Trace
from adaptivepac.play.claims import FEWEST_GAMES, Claim, Kind, Occasions, claim_from
from adaptivepac.play.sightings import Sightings, sightings_of
from adaptivepac.players.model.features import RIGHT_OF
from adaptivepac.players.model.player_model import PlayerModel
from adaptivepac.sim.chance import COUNT
from adaptivepac.sim.maze import STAY, Maze
from adaptivepac.sim.rules import STEPS_PER_SECOND
from adaptivepac.sim.tables import tables_of

# The shares that ordinary players reach. A habit must be clearly above them.
_ORDINARY = {Kind.LEFT_HAND: 0.58, Kind.RIGHT_HAND: 0.58, Kind.STRAIGHT_ON: 0.72, Kind.FLEES: 0.6}
_ORDINARY_RARE = 0.1
_MOSTLY = 0.7  # of the turns at a place
_LEAST_CHANCE = 0.02  # the model can be too sure that a turn will not be taken
# Most junctions are too seldom passed to give a false claim, and those that are not overlap.
_INDEPENDENT = 0.2
_FEW_TRIES = 2
_DOUBT = 0.3  # the least chance of any way, for a player with a rule of thumb that distorts the model
_MISFIT = 1.3  # odds by which any player repeats turns more often than the model says
_FLIGHT_REACH = 8
_WAITING_REACH, _ORDINARY_WAITING = 2, 0.25

_Found = Iterator[Claim | None]
_Flags = NDArray[np.bool_]


def claims_about(traces: Sequence[Trace], model: PlayerModel) -> list[Claim]:
    """Strongest first. Turns at places count as habits only where nothing more general explains them."""
    seen, mazes = sightings_of(traces, model), [trace.maze for trace in traces]
    turns, found = seen[seen["junction"] & (seen["move"] < STAY)], []
    for kind, when, way, move in _rules_of_thumb(turns):
        claim = claim_from(kind, _occasions(turns, when, turns["move"] == way, _ORDINARY[kind]), mazes)
        if claim:
            found.append(replace(claim, move=move))
            turns["chances"] = turns["chances"].clip(min=_DOUBT)
            explained = np.flatnonzero(when), way[when]
            turns["chances"][explained] = turns["chances"][explained].clip(min=claim.count / claim.out_of)
    same_way = _same_way(turns, mazes)
    others = (claim for search in (_hesitation, _waiting_places, _lurking) for claim in search(seen, mazes))
    found += filter(None, [same_way, *_turns(turns, mazes, is_set_in_ways=bool(same_way)), *others])
    return sorted(found, key=lambda claim: claim.luck)


def _occasions(seen: Sightings, when: _Flags, shown: _Flags, chance: float) -> Occasions:
    return Occasions(seen["game"][when], seen["cell"][when], shown[when], chance)


def _by_maze(seen: Sightings, mazes: Sequence[Maze]) -> Iterator[tuple[Maze, Sightings]]:
    for maze in dict.fromkeys(mazes):
        yield maze, seen[np.array([one == maze for one in mazes])[seen["game"]]]


def _at_its_place(claim: Claim | None, heading: int | None = None, move: int | None = None) -> Claim | None:
    return claim and replace(claim, place=claim.places[0], heading=heading, move=move)


def _rules_of_thumb(turns: Sightings) -> Iterator[tuple[Kind, _Flags, NDArray[np.uint8], int | None]]:
    """For each: the turns at which it applies, the way that it takes there, and that way if it is fixed."""
    move, heading, exits = turns["move"], turns["heading"], turns["exits"]
    right, left = RIGHT_OF[heading], RIGHT_OF[heading] ^ 1
    to_a_side = (exits >> right & exits >> left & 1 > 0) & ((move == right) | (move == left))
    yield Kind.LEFT_HAND, to_a_side, left, None
    yield Kind.RIGHT_HAND, to_a_side, right, None
    yield Kind.STRAIGHT_ON, exits >> heading & 1 > 0, heading, None
    can_choose = (turns["nearest"] <= _FLIGHT_REACH) & (COUNT[turns["away"]] > 1)
    for way in range(4):
        yield Kind.FLEES, can_choose & (turns["away"] >> way & 1 > 0), np.full_like(move, way), way


def _same_way(turns: Sightings, mazes: Sequence[Maze]) -> Claim | None:
    """Each turn is held against the last one at that junction and heading in an earlier game."""
    earlier: dict[tuple[Maze, int, int], int] = {}
    last_time = np.full(len(turns), STAY)
    for game, maze in enumerate(mazes):
        rows = np.flatnonzero(turns["game"] == game)
        arrivals = [(maze, cell, heading) for cell, heading in turns[["cell", "heading"]][rows].tolist()]
        last_time[rows] = [earlier.get(arrival, STAY) for arrival in arrivals]
        earlier.update(zip(arrivals, turns["move"][rows].tolist(), strict=True))
    again, way = turns[last_time < STAY], last_time[last_time < STAY]
    chance = _with_odds_times(_MISFIT, again["chances"][np.arange(len(again)), way].clip(_LEAST_CHANCE, 1))
    occasions = Occasions(again["game"], again["cell"], again["move"] == way, chance)
    claim = claim_from(Kind.SAME_WAY, occasions, mazes)
    return claim if claim and 2 * claim.count > claim.out_of else None


def _turns(turns: Sightings, mazes: Sequence[Maze], is_set_in_ways: bool) -> _Found:
    """For each junction, the clearest of the habits on arriving there in any way or in one."""
    junctions = []
    for _, on_maze in _by_maze(turns, mazes):
        for cell in np.unique(on_maze["cell"]):
            here = on_maze[on_maze["cell"] == cell]
            ways_in = {None: here} | {way: here[here["heading"] == way] for way in range(4)}
            junctions.append({way: visits for way, visits in ways_in.items() if len(visits) >= FEWEST_GAMES})
    # Once a player is known to repeat their turns, a habit at one junction is no longer a long shot.
    tries = _FEW_TRIES if is_set_in_ways else _INDEPENDENT * sum(map(len, junctions))
    for ways_in in junctions:
        claims = []
        for heading, visits in ways_in.items():
            move = int(np.bincount(visits["move"]).argmax())
            shown, chance = visits["move"] == move, visits["chances"][:, move].clip(min=_LEAST_CHANCE)
            if shown.mean() >= _MOSTLY:
                occasions = Occasions(visits["game"], visits["cell"], shown, chance)
                claims.append(_at_its_place(claim_from(Kind.TURN, occasions, mazes, tries), heading, move))
        yield min(filter(None, claims), key=lambda claim: claim.luck, default=None)


def _with_odds_times(factor: float, chance: NDArray[np.float64]) -> NDArray[np.float64]:
    return factor * chance / (1 + (factor - 1) * chance)


def _beyond_elsewhere(seen: Sightings, when: _Flags, shown: _Flags) -> Occasions:
    """Against twice the odds of the same thing at the other steps, so that mere dawdling is no habit."""
    elsewhere = shown[~when].sum() / max((~when).sum(), 1)
    return _occasions(seen, when, shown, max(float(_with_odds_times(2, elsewhere)), _ORDINARY_RARE))


def _hesitation(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    arrivals = seen[(seen["paused"] == 0) & (seen["heading"] < STAY)]
    occasions = _beyond_elsewhere(arrivals, arrivals["junction"], arrivals["move"] == STAY)
    yield claim_from(Kind.HESITATES, occasions, mazes)


def _lurking(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    meals = seen[seen["eats"]]
    yield claim_from(Kind.LURKS, _beyond_elsewhere(meals, meals["eats_power"], meals["lingered"]), mazes)


def _waiting_places(seen: Sightings, mazes: Sequence[Maze]) -> _Found:
    """A wait counts when it ends, so one before the first move or until the capture does not."""
    ended = (seen["paused"] >= STEPS_PER_SECOND) & (seen["move"] < STAY) & (seen["heading"] < STAY)
    for maze, waits in _by_maze(seen[ended], mazes):
        if len(waits):
            spots = np.bincount(waits["cell"])
            shown = tables_of(maze).distance[spots.argmax(), waits["cell"]] <= _WAITING_REACH
            occasions = Occasions(waits["game"], waits["cell"], shown, _ORDINARY_WAITING)
            yield _at_its_place(claim_from(Kind.WAITS, occasions, mazes, int(np.count_nonzero(spots))))
