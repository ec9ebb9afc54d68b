"""A study's plan, which a researcher writes in TOML."""

import tomllib
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from adaptivepac.brains.challenges import parse_challenge
from adaptivepac.storage.formats.documents import Model, Text, validated
from adaptivepac.support.errors import BadInputError, unknown_name
from adaptivepac.support.paths import assets_dir
from adaptivepac.support.reading import MEGABYTE, is_text, looks_like_path, read_text

PRACTICE = "practice"
"""Stands in place of a condition's name for the practice game."""
_MOST_CONDITIONS = 5  # ten pairs, which is already a long sitting


def _known_challenge(given: object) -> str | float | None:
    try:
        return None if given is None else parse_challenge(given)
    except BadInputError as error:
        raise ValueError(str(error).rstrip(".")) from None


def _one_paragraph(text: str) -> str:
    text = " ".join(text.split())
    if not all(map(is_text, text)):
        raise ValueError("it holds a character that cannot be shown")
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it may not be empty")
    return text.strip()


_Challenge = Annotated[str | float | None, BeforeValidator(_known_challenge)]
_Choice = Annotated[str, Field(max_length=1000), AfterValidator(_not_blank)]
_Shown = Annotated[str, AfterValidator(_one_paragraph)]


class Condition(Model):
    name: Annotated[Text, Field(max_length=40), AfterValidator(_not_blank)]
    brain: _Choice
    challenge: _Challenge = None
    """It takes the place of the plan's challenge."""
    frozen: bool = False


class Plan(Model):
    title: Annotated[_Shown, Field(max_length=36), AfterValidator(_not_blank)] = "A study"
    question: Annotated[_Shown, Field(max_length=120), AfterValidator(_not_blank)] = (
        "Which team was more fun to play against?"
    )
    notice: Annotated[_Shown, Field(max_length=400)] = ""
    """The researcher's own words, after those on what is kept."""
    maze: _Choice = "reference"
    challenge: _Challenge = None
    games: Annotated[int, Field(ge=1, le=20)] = 3
    """The games against each team of a pair."""
    practice: _Choice = "personalities"
    speed: Annotated[int, Field(ge=25, le=200)] = 100
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    condition: Annotated[list[Condition], Field(min_length=2, max_length=_MOST_CONDITIONS)]

    @property
    def names(self) -> list[str]:
        return [condition.name for condition in self.condition]

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [name.casefold() for name in (*self.names, PRACTICE)]
        if len(set(names)) < len(names):
            raise ValueError(f"each condition needs a name of its own, and none may be {PRACTICE!r}")
        return self


def plan_file(choice: str) -> Path:
    """The file of the shipped plan with this name, or else the path itself."""
    shipped = {path.stem: path for path in sorted((assets_dir() / "studies").glob("*.toml"))}
    if choice.lower() in shipped:
        return shipped[choice.lower()]
    if looks_like_path(choice) or Path(choice).is_file():
        return Path(choice)
    raise unknown_name("study plan", choice, shipped)


def read_plan(path: Path) -> Plan:
    text = "\n".join(read_text(path, "study plan", MEGABYTE // 10).splitlines())
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # it comes with text that was pasted from a page
    try:
        return validated(Plan, tomllib.loads(text), str(path))
    except ValueError as error:
        raise BadInputError(f"{path}: not valid TOML: {error}.") from None
    except RecursionError:
        raise BadInputError(f"{path}: nested too deeply to be a study plan.") from None
