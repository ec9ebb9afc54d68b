"""One participant's way through a study. It knows no window, and writes each step down before the next."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from adaptivepac import __version__
from adaptivepac.brains.contract import Brain
from adaptivepac.learning.memory import TeamMemory
from adaptivepac.sim.chance import derive_seed
from adaptivepac.sim.log import GameLog
from adaptivepac.sim.rules import Outcome
from adaptivepac.storage.atomic import check_writable, edition, locked
from adaptivepac.storage.brain_choice import open_brain
from adaptivepac.storage.formats.brain_file import BrainFile
from adaptivepac.storage.formats.stored_game import StoredGame, StoredMaze
from adaptivepac.storage.formats.study_file import STUDY_FORMAT, Answer, Choice, StudyFile, StudyGame
from adaptivepac.storage.formats.study_plan import PRACTICE
from adaptivepac.storage.revival import revive
from adaptivepac.study.folder import participant_path, read_participants
from adaptivepac.study.order import next_order
from adaptivepac.study.study import Study, Team
from adaptivepac.support.errors import AdaptivePacError, BadInputError


@dataclass(frozen=True)
class Game:
    block: int
    number: int
    """Its number within its block, from 0."""
    team: Team
    seed: int


@dataclass(frozen=True)
class Question:
    pair: int


class Attendance:
    """Nothing is written until the participant agrees. After that, it goes on from their file."""

    def __init__(self, study: Study, participant: str, scripted: str | None = None) -> None:
        self.study, self._participant, self._scripted = study, participant, scripted
        self.path = participant_path(study.folder, participant)
        check_writable(self.path)
        self._edition = edition(self.path)
        self._file = STUDY_FORMAT.read(self.path) if self._edition else None
        self.notices = self._read_everybody()[1]
        """They name the other participants' files that cannot be read."""
        if self._file and self._file.order >= len(study.orders):
            raise BadInputError(f"{self.path}: this plan has no order {self._file.order}.")

    @property
    def agreed(self) -> bool:
        return self._file is not None

    @property
    def finished(self) -> bool:
        return self.agreed and self.next is None

    @property
    def pair_count(self) -> int:
        return len(self.study.orders[0])

    def agree(self) -> None:
        study = self.study
        with locked(study.folder):
            taken = [file.order for file in self._read_everybody()[0].values()]
            self._write(
                StudyFile(
                    participant=self._participant,
                    scripted=self._scripted,
                    order=next_order(self._participant, taken, len(study.orders)),
                    agreed=datetime.now(UTC),
                    release=__version__,
                    plan=study.plan,
                    maze=StoredMaze.of(study.maze),
                )
            )

    @property
    def next(self) -> Game | Question | None:
        """None once all is done."""
        file = self._so_far
        pair = len(file.answers)
        if pair == self.pair_count:
            return None
        names = (PRACTICE, *self.study.orders[file.order][pair])
        for block, name in zip((0, 2 * pair + 1, 2 * pair + 2), names, strict=True):
            if (played := len(file.block(block))) < self.games_in(block):
                seed = derive_seed(file.plan.seed, "study", file.participant, block)
                return Game(block, played, self.study.teams[name], seed)
        return Question(pair)

    def games_in(self, block: int) -> int:
        return self.study.plan.games if block else 1

    def ghosts(self, game: Game) -> tuple[Brain, TeamMemory]:
        """Each block meets a new team, so that no pair is coloured by what ghosts learned in another."""
        team, kept = game.team, self._so_far.ghosts
        brain, memory = open_brain(team.save or team.brain, game.seed, team.brain if team.save else None)
        return revive(kept, self.path, brain) if kept and game.number else (brain, memory)

    def book(self, game: Game, log: GameLog, memory: TeamMemory) -> None:
        """A game that was left is kept too, and then played again by the ghosts as they were before it."""
        stored = StudyGame(
            block=game.block,
            condition=game.team.condition,
            seed=game.seed,
            ended=datetime.now(UTC),
            game=StoredGame.of(replace(log, intents=())),
        )
        changes: dict[str, Any] = {"games": [*self._so_far.games, stored]}
        if log.outcome != Outcome.PLAYING:
            changes["ghosts"] = BrainFile.of(memory) if game.number + 1 < self.games_in(game.block) else None
        self._write(self._so_far.model_copy(update=changes))

    def pair_of(self, question: Question) -> tuple[str, str]:
        return self.study.orders[self._so_far.order][question.pair]

    def answer(self, question: Question, choice: Choice) -> None:
        first, second = self.pair_of(question)
        answer = Answer(first=first, second=second, choice=choice, answered=datetime.now(UTC))
        self._write(self._so_far.model_copy(update={"answers": [*self._so_far.answers, answer]}))

    @property
    def _so_far(self) -> StudyFile:
        assert self._file is not None
        return self._file

    def _read_everybody(self) -> tuple[dict[Path, StudyFile], list[str]]:
        files, notices = read_participants(self.study.folder)
        for file in files.values():
            self.study.check_belongs(file, self._scripted is not None)
        return files, notices

    def _write(self, file: StudyFile) -> None:
        if edition(self.path) != self._edition:
            raise AdaptivePacError(
                f"{self.path} was changed or withdrawn by another copy of the game. Start this one again."
            )
        STUDY_FORMAT.write(self.path, file)
        self._file, self._edition = file, edition(self.path)
