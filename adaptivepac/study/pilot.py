"""A dry run of a study by scripted participants, to try a plan and its report before any person comes."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from adaptivepac.bench.arguments import Progress, unwatched
from adaptivepac.brains.conditions import Conditions
from adaptivepac.learning.learner import InlineLearner
from adaptivepac.play.session import Session
from adaptivepac.players.registry import load_player
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.rules import NO_LIMIT, PUBLISHED
from adaptivepac.storage.formats.study_file import Choice
from adaptivepac.study.attendance import Attendance, Game, Question
from adaptivepac.study.study import Study
from adaptivepac.support.errors import unknown_name

_PLAYERS = ("novice", "casual", "skilled")


def pilot(
    study: Study,
    participants: int,
    prefer: str | None = None,
    progress: Progress = unwatched,
) -> list[str]:
    """They choose `prefer` whenever it is in the pair, and otherwise at random. Returns the notices."""
    if prefer is not None and prefer not in study.plan.names:
        raise unknown_name("condition", prefer, study.plan.names)
    notices = []
    for number, player in zip(range(1, participants + 1), cycle(_PLAYERS), strict=False):
        attendance = Attendance(study, f"scripted-{number}", player)
        if not attendance.agreed:
            attendance.agree()
        while step := attendance.next:
            if isinstance(step, Question):
                rng = np.random.default_rng(derive_seed(study.plan.seed, "answer", number, step.pair))
                attendance.answer(step, _choice(attendance.pair_of(step), prefer, rng))
            else:
                _play(attendance, step, player)
        notices = attendance.notices
        progress(number, participants)
    return notices


def _choice(pair: tuple[str, str], prefer: str | None, rng: np.random.Generator) -> Choice:
    first = pair[0] == prefer if prefer in pair else rng.random() < 0.5
    return "first" if first else "second"


def _play(attendance: Attendance, game: Game, player: str) -> None:
    maze = attendance.study.maze
    conditions = Conditions(maze, replace(PUBLISHED, step_limit=NO_LIMIT), game.team.challenge)
    session = Session(
        replace(conditions, rules=conditions.imagined_rules),  # a script might run in circles for ever
        *attendance.ghosts(game),
        player=load_player(player, maze),
        learner=None if game.team.frozen else InlineLearner(),
        seed=game.seed,
    )
    attendance.book(game, session.play_game(), session.memory)
