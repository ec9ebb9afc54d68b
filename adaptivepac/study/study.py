"""A plan made ready to play. Whatever could fail in front of a participant is refused here."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from adaptivepac.brains.registry import brain_names, load_brain
from adaptivepac.sim.maze_file import is_maze_name, load_maze
from adaptivepac.storage.brain_choice import saved_file
from adaptivepac.storage.formats.brain_file import read_brain_file
from adaptivepac.storage.formats.study_file import StudyFile
from adaptivepac.storage.formats.study_plan import PRACTICE, Condition, plan_file, read_plan
from adaptivepac.storage.revival import needs_code, revive
from adaptivepac.study.order import orders
from adaptivepac.support.arguments import split_arguments
from adaptivepac.support.errors import BadInputError
from adaptivepac.support.plugins import file_and_class, names_code


@dataclass(frozen=True)
class Team:
    """The ghosts of one condition."""

    condition: str
    brain: str
    save: Path | None
    challenge: str | float | None
    frozen: bool


class Study:
    """A path in a plan starts from the plan's folder. `code` names the classes that made its saved teams."""

    def __init__(
        self, choice: str, folder: Path | None = None, trust_code: bool = False, code: Sequence[str] = ()
    ) -> None:
        self._source, self._trust_code = plan_file(choice), trust_code
        self._code = list(code)
        plan = self.plan = read_plan(self._source)
        self.folder = folder or Path(f"{self._source.stem}-results")
        self.maze = load_maze(plan.maze if is_maze_name(plan.maze) else self._source.parent / plan.maze)
        self.orders = orders(plan.names)
        self.teams = {}
        for one in (Condition(name=PRACTICE, brain=plan.practice, frozen=True), *plan.condition):
            challenge = plan.challenge if one.challenge is None else one.challenge
            self.teams[one.name] = Team(one.name, *self._brain_and_save(one.brain), challenge, one.frozen)

    def _brain_and_save(self, choice: str) -> tuple[str, Path | None]:
        if needs_code(choice) and not self._trust_code:
            raise BadInputError(f"{self._source} names the code {choice}. If you trust it, add --trust-code.")
        name, beside = split_arguments(choice)[0], self._source.parent.absolute()
        if name.lower() in brain_names():
            return load_brain(choice).name, None
        if names_code(name):
            return load_brain(str(beside / name) + choice.removeprefix(name)).name, None
        save = beside / choice if (beside / choice).is_file() else saved_file(choice)
        assert save is not None
        file = read_brain_file(save)
        # Students' files often share a class's name, so the file's name decides between them.
        fitting = [one for one in self._code if _file_and_class(one)[1] == _file_and_class(file.brain)[1]]
        fitting.sort(key=lambda one: _file_and_class(one) != _file_and_class(file.brain))
        return revive(file, save, fitting[0] if fitting else None)[0].name, save

    def check_belongs(self, file: StudyFile, scripted: bool) -> None:
        if file.plan != self.plan or file.maze.maze.hash != self.maze.hash:
            raise BadInputError(
                f"{self.folder} holds a study with another plan or maze. Choose another --out."
            )
        if (file.scripted is not None) != scripted:
            raise BadInputError(f"{self.folder} may not hold both people and a pilot. Choose another --out.")


def _file_and_class(brain: str) -> tuple[str, str]:
    file, class_name = file_and_class(split_arguments(brain)[0])
    return Path(file).name, class_name
