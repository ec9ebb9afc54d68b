"""One round of `lookahead`: imagine a few whole games, then steer along the ladder and evolve."""

import numpy as np

from adaptivepac.brains.kit import (
    CAUGHT,
    GHOSTS,
    RANKS,
    Lesson,
    PlayerModel,
    Ranked,
    Results,
    State,
    Weights,
    correction,
    earnest_steps,
    measure,
)
from adaptivepac.brains.lookahead import evolution, steering
from adaptivepac.brains.lookahead.choice import look_ahead
from adaptivepac.brains.lookahead.ladder import check_ladder, shipped_ladder
from adaptivepac.brains.lookahead.layout import AIM, GAINS, LADDER, ROW, STRENGTH
from adaptivepac.brains.lookahead.roles import ROLES

_GAMES = 12  # with the mutation, and as many with its mirror image
_FIRST_STRENGTH, _FIRST_AIM = (0.5, 0.42, 0.38), 0.6
_EVEN_MATCH = 0.5  # the chance of losing a life in a level, at the player's own rank
_STEPS_FOR_A_RANK = 400
_MEMORY, _RANK_MEMORY = 0.9, 0.97  # a rank is of many mazes, and should not swing from one to the next


def _with_strength(weights: Weights, strength: "float | Weights") -> Weights:
    weights = weights.copy()
    weights[:, STRENGTH:AIM] = strength
    return weights


class Lookahead(Ranked):
    """Ghosts that predict your next turns, and get there first."""

    policy = look_ahead
    uses_player_model = sets_traps = True
    ghost_roles = ROLES

    def start(self, rng: np.random.Generator) -> State:
        weights = np.zeros((GHOSTS, ROW), np.float32)
        weights[:, STRENGTH:AIM], weights[:, AIM] = _FIRST_STRENGTH, _FIRST_AIM
        weights[:, LADDER:GAINS], weights[:, GAINS:] = shipped_ladder().ravel(), evolution.newborn(rng)
        return {
            "weights": weights,
            # The weight of imagined games behind the strength, their maze's pellets, pressure and I.
            "steered": np.zeros(4),
            # An even match's strength in the arcade, and the imagined games and real steps behind it.
            "match": np.zeros(3),
            "risk": np.zeros(correction.SPANS),
            "tally": np.zeros(2),
        }

    def check_state(self, state: State) -> None:
        super().check_state(state)
        for key, array in state.items():
            lowest = -100 if key == "weights" else -steering.OVERHANG if key == "match" else 0
            if array.dtype.kind != "f" or not lowest <= array.min() <= array.max() <= 1e12:
                raise ValueError(f"{key!r} must hold floats within their range")
        weights = state["weights"]
        if (
            weights.max() > 100
            or not (abs(weights[:, AIM] - 0.5) < 0.5).all()
            or state["match"][1:].min() < 0
        ):
            raise ValueError("'weights' or 'match' holds a value out of range")
        check_ladder(weights[:, LADDER:GAINS])

    def at_rank(self, weights: Weights, rank: int) -> Weights:
        return _with_strength(weights, (rank - 1) / (RANKS - 1))

    def at_aim(self, weights: Weights, aim: float) -> Weights:
        if aim >= 1:
            return _with_strength(weights, 1)
        shift = steering.PER_LOGIT * (steering.logit(aim) - steering.logit(float(weights[0, AIM])))
        weights = _with_strength(weights, weights[0, STRENGTH:AIM] + shift)
        weights[:, AIM] = aim
        return weights

    def players_rank(self, state: State) -> float | None:
        strength, _, steps = state["match"]
        return 1 + (RANKS - 1) * float(np.clip(strength, 0, 1)) if steps >= _STEPS_FOR_A_RANK else None

    def learn(self, state: State, lesson: Lesson) -> State:
        recent = [log for log, _ in lesson.stretches(lesson.new_steps)]
        if any(earnest_steps(log) < log.steps for log in recent):
            lesson.report.headline = "They saw nothing to learn from."
            return state
        if lesson.rank is not None:
            self._size_up(state, lesson)
        elif lesson.aim < 1:
            self._steer(state, lesson)
        else:
            _rehearse(state, lesson, self.at_aim(state["weights"], 1), push=1)
        lesson.report.headline = "They studied your last turns, and rehearsed against them."
        return state

    def _size_up(self, state: State, lesson: Lesson) -> None:
        """In a run the rank sets their strength, so they only find out which rank would suit."""
        strength, games, steps = state["match"]
        strength = strength if games else state["weights"][0, STRENGTH:AIM].mean()
        results = _rehearse(state, lesson, _with_strength(state["weights"], strength), push=0)
        aim = correction.scaled(_EVEN_MATCH, 1 / steering.underrating(strength))
        steps += lesson.new_steps
        caught = results["outcome"] == CAUGHT
        state["match"][:] = *steering.stepped(strength, caught, aim, games, _RANK_MEMORY, steps), steps

    def _steer(self, state: State, lesson: Lesson) -> None:
        pellets, (games, known_pellets, pressure, interest) = lesson.maze.pellet_count, state["steered"]
        if known_pellets != pellets or not np.isclose(lesson.aim, state["weights"][0, AIM]):
            games = 0
        state["weights"] = self.at_aim(state["weights"], lesson.aim)
        by_third = state["weights"][0, STRENGTH:AIM].astype(float)
        strength, push = by_third.mean(), float(by_third.min() >= 1) - float(by_third.max() <= 0)
        is_new = lesson.steps < steering.SETTLING_STEPS  # a weak player's first games have few rounds
        results = _rehearse(state, lesson, state["weights"], push, _GAMES * (1 + is_new))

        state["tally"], surprise = correction.reviewed(state, lesson)
        underrating, share = steering.underrating(strength), len(results) / (games / 2 + len(results))
        risk = underrating * correction.risks(results, lesson.rules.limit(lesson.maze))
        state["risk"] += share * (risk - state["risk"])
        imagined = measure(results, lesson.parameters)
        pressure += share * (imagined.pressure - pressure)
        interest += len(results) / (games + len(results)) * (imagined.interest - interest)
        # The imagined I says little of the real one unless the model is a close fit.
        dullness = steering.dullness(interest) * PlayerModel.from_arrays(lesson.player_model).is_familiar
        aim = steering.raised_aim(lesson.aim, pressure, dullness)
        aim = correction.scaled(aim, 1 / (surprise * underrating))

        caught, aim = results["outcome"] == CAUGHT, float(np.clip(aim, 0.05, 0.95))
        strength, games = steering.stepped(strength, caught, aim, games, _MEMORY, lesson.steps)
        offsets = steering.evened(by_third - by_third.mean(), results, pellets, games, dullness)
        state["weights"][:, STRENGTH:AIM] = strength + offsets
        state["steered"][:] = games, pellets, pressure, interest


def _rehearse(state: State, lesson: Lesson, team: Weights, push: float, games: int = _GAMES) -> Results:
    """Plays the round's imagined games with this team, and evolves the state's networks on them."""
    tried, results, scores = evolution.mutation(lesson.rng), [], []
    for sign in (1, -1):
        mutant = team.copy()
        mutant[:, GAINS:] += sign * tried
        results.append(lesson.play(mutant, lesson.affordable(games), lesson.fresh_seed()))
        scores.append(evolution.fitness(results[-1], lesson.parameters, push))
    state["weights"][:, GAINS:] = evolution.evolved(team[:, GAINS:], tried, scores[0] - scores[1])
    return np.concatenate(results)
