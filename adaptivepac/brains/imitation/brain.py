"""The imitation learner, and the plain evolution that it is compared with."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.brains.imitation import steps
from adaptivepac.brains.imitation.handover import telling_handover
from adaptivepac.brains.imitation.recording import record_role_model, shown_rules
from adaptivepac.brains.imitation.rule_set import (
    COLUMNS,
    MOVE,
    RuleSet,
    follow_rules,
    packed,
    spreading_of,
    team_of,
)
from adaptivepac.brains.imitation.settings import MOST_AGENTS, MOST_RULES, ImitationSettings, Rewards
from adaptivepac.brains.kit import (
    GHOSTS,
    MAX_SIDE,
    Actor,
    Aim,
    BadInputError,
    Brain,
    GameLog,
    Lesson,
    Maze,
    Population,
    State,
    Succession,
    change_in,
    chosen_spreading,
    load_brain,
)

_SHORTEST_STRETCH = 400  # time to cross a large maze
_AUDITIONS = 12


def defective(population: Population) -> int:
    """How many agents lost more reward in their stretch of play than they earned."""
    return sum(score < 0 for score in population.scores)


def _state(agents: RuleSet, in_maze: Sequence[int], spreading: int = 0) -> State:
    return {
        "weights": packed(agents[list(in_maze)], spreading),
        "agents": agents,
        "in_maze": np.array(in_maze, np.int16),
    }


def _line_up(playing: list[int], elite: list[int]) -> list[int]:
    """The best agents take the maze, and one that is there already keeps its ghost."""
    waiting = [elite[ghost % len(elite)] for ghost in range(GHOSTS)]
    staying = {}
    for ghost, agent in enumerate(playing):
        if agent in waiting:
            staying[ghost] = waiting.pop(waiting.index(agent))
    return [staying[ghost] if ghost in staying else waiting.pop(0) for ghost in range(GHOSTS)]


def _auditioned(
    agents: RuleSet,
    playing: list[int],
    scores: steps.Floats,
    spreading: int,
    aim: Aim,
    rng: np.random.Generator,
) -> list[int]:
    """With a challenge, the best of the reserve each try out in one ghost's place, beside the other three."""
    reserve = [agent for agent in steps.best(scores, len(scores)).tolist() if agent not in playing]
    line_ups = []
    for agent in reserve[:_AUDITIONS]:
        line_ups.append(playing.copy())
        line_ups[-1][rng.integers(GHOSTS)] = agent
    winner = aim.winner([packed(agents[line_up], spreading) for line_up in line_ups])
    return playing if winner is None else line_ups[winner]


class Imitation(Brain):
    """Ghosts that copy a role model, then the best rules of the best among them.

    Change a setting with `Imitation(population=16)`, or with `settings = Settings(...)` in a subclass.
    """

    policy = follow_rules
    name = "imitation"
    settings = ImitationSettings()

    def __init__(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self.heeds_challenge = self.settings.method != "published"

    def start(self, rng: np.random.Generator) -> State:
        model = load_brain("followers")
        return self.start_from(record_role_model(model, model.start(rng), int(rng.integers(2**62))), rng)

    def start_from(
        self, recording: Iterable[GameLog], rng: np.random.Generator, ghosts: Sequence[int] = range(GHOSTS)
    ) -> State:
        """The state that copies these ghosts' moves; a person steers ghost 0."""
        shown = shown_rules(recording, ghosts)
        if not len(shown):
            raise BadInputError(
                "The recording holds nothing to copy: the role model never reached a junction."
            )
        agents = steps.initialise(shown, self.settings, rng)
        return _state(
            agents, [ghost % len(agents) for ghost in range(GHOSTS)], int(bool(self.settings.parting))
        )

    def learn(self, state: State, lesson: Lesson) -> State:
        agents, playing = state["agents"].astype(np.int16), state["in_maze"].tolist()
        fits = self.settings.method == "fitting" if self.settings.method else lesson.is_directed
        spreading = max(chosen_spreading(self.settings.parting, fits), spreading_of(state["weights"]))
        present = packed(agents[playing], spreading)
        aim = Aim({"weights": present}, lesson) if fits else None

        settings = replace(self.settings, rewards=Rewards.towards(aim.shortfall)) if aim else self.settings
        seed = lesson.fresh_seed()
        stretch = max(lesson.affordable(settings.stretch), min(settings.stretch, _SHORTEST_STRETCH))
        trials = [steps.evaluate(agent, lesson.arena, stretch, seed, settings, spreading) for agent in agents]
        scores, values = np.array([one.score for one in trials]), np.array([one.values for one in trials])
        elite = steps.best(scores, settings.elite).tolist()
        if aim:
            in_maze = _auditioned(agents, playing, scores, spreading, aim, lesson.rng)
            elite = list(dict.fromkeys(in_maze + elite))
        else:
            in_maze = _line_up(playing, elite)

        before = agents.copy()
        copied_from: list[int | None] = [None] * len(agents)
        taken = [0] * len(agents)
        for pupil in range(len(agents)):
            if pupil not in elite:
                copied_from[pupil], taken[pupil] = self._renew(agents, values, pupil, elite, lesson.rng)
        learned = _state(agents, in_maze, spreading)

        report = lesson.report
        report.imagined_steps += stretch * len(agents)
        report.headline = f"{sum(taken)} {'rule' if sum(taken) == 1 else 'rules'} changed hands."
        example = telling_handover(before, agents, copied_from, trials, in_maze, lesson)
        report.population = Population(
            tuple(scores.tolist()), tuple(elite), tuple(copied_from), tuple(taken), tuple(in_maze), example
        )
        if newcomers := [ghost for ghost in range(GHOSTS) if in_maze[ghost] != playing[ghost]]:
            change = change_in(newcomers[0], present, learned["weights"], lesson)
            report.succession = Succession(newcomers[0], None, change)
        return learned

    def _renew(
        self, agents: RuleSet, values: steps.Floats, pupil: int, elite: list[int], rng: np.random.Generator
    ) -> tuple[int, int]:
        """Changes one agent outside the elite. Returns whom it copied, and how many rules it took."""
        model = int(rng.choice(elite))
        taken = steps.imitate(agents[pupil], values[pupil], agents[model], values[model], self.settings.sigma)
        steps.mutate_worst(agents[pupil], values[pupil], self.settings, rng)
        return model, taken

    def team(self, weights: NDArray[Any], maze: Maze, model: Actor | None = None) -> Actor:
        team = super().team(weights, maze, model)
        # Compiled code trusts the count at the head of each row.
        rules, spare = divmod(team.weights.shape[1] - 1, COLUMNS)
        if spare > 1 or not 1 <= rules <= MOST_RULES or (team.weights[:, 0] != rules).any():
            raise ValueError("each row of weights must hold a count of rules and then that many rules")
        return team_of(team.weights)

    def check_state(self, state: State) -> None:
        for key in ("weights", "agents", "in_maze"):
            if key not in state:
                raise ValueError(f"{key!r} is missing")
        agents, in_maze = state["agents"], state["in_maze"]
        if agents.ndim != 3 or agents.shape[2] != COLUMNS or agents.dtype.kind not in "iu":
            raise ValueError(f"'agents' must be whole numbers in the shape (agents, rules, {COLUMNS})")
        if not (2 <= len(agents) <= MOST_AGENTS and 1 <= agents.shape[1] <= MOST_RULES):
            raise ValueError(f"'agents' must hold 2 to {MOST_AGENTS} agents of 1 to {MOST_RULES} rules")
        if (
            agents.min() < -MAX_SIDE
            or agents.max() > MAX_SIDE
            or not np.isin(agents[..., MOVE], range(4)).all()
        ):
            raise ValueError(f"'agents' must hold senses within ±{MAX_SIDE} and moves from 0 to 3")
        known = in_maze.dtype.kind in "iu" and np.isin(in_maze, range(len(agents))).all()
        if in_maze.shape != (GHOSTS,) or not known:
            raise ValueError(f"'in_maze' must name {GHOSTS} of the {len(agents)} agents")
        if not any(np.array_equal(state["weights"], packed(agents[in_maze], apart)) for apart in range(3)):
            raise ValueError("'weights' are not the rules of the agents in the maze")


class PlainEvolution(Imitation):
    """The control: the same rule sets, scores and elite, but blind crossover and mutation."""

    name = "plain-evolution"
    settings = ImitationSettings(
        population=2 * ImitationSettings.population, elite=2 * ImitationSettings.elite
    )

    def _renew(
        self, agents: RuleSet, values: steps.Floats, pupil: int, elite: list[int], rng: np.random.Generator
    ) -> tuple[int, int]:
        mother, father = rng.choice(elite, size=2)
        rules = agents.shape[1]
        child = np.where(rng.random((rules, 1)) < 0.5, agents[mother], agents[father])
        taken = int((child != agents[pupil]).any(axis=1).sum())
        mutants = rng.random(rules) < self.settings.mutation
        child[mutants] = steps.mutated(child[mutants], self.settings, rng)
        agents[pupil] = child
        return int(mother), taken
