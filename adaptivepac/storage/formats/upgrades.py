"""The chain of upgrades: one function for each version of each format, oldest first.

An upgrade gets a file's keys before they are validated, so it passes on whatever it does not understand.
It spells its values out, because it must go on meaning what it meant when today's defaults change.
"""

from typing import Any

from adaptivepac.storage.formats.documents import Upgrade

_Keys = dict[str, Any]

# Version 1 knew no rules but these.
_PUBLISHED = {"rules": {"id": "published", "version": 1}}


def _with(added: _Keys, item: Any) -> Any:
    return added | item if isinstance(item, dict) else item


def _each_with(added: _Keys, holder: Any, key: str) -> Any:
    """`holder`, with keys added to each object of its list `key`."""
    if not isinstance(holder, dict) or not isinstance(holder.get(key), list):
        return holder
    return holder | {key: [_with(added, item) for item in holder[key]]}


def _brain_1_to_2(data: _Keys) -> _Keys:
    if "recent" in data:
        data = data | {"recent": _each_with(_PUBLISHED, data["recent"], "games")}
    return _PUBLISHED | data


def _brain_2_to_3(data: _Keys) -> _Keys:
    """Version 2 kept the player's skill in the state, from where `TeamMemory.upgraded` takes it."""
    return {"skill": {}} | data


def _replay_1_to_2(data: _Keys) -> _Keys:
    if "game" in data:
        data = data | {"game": _with(_PUBLISHED, data["game"])}
    return _PUBLISHED | data


def _run_1_to_2(data: _Keys) -> _Keys:
    """The seed moves into the replay."""
    data = dict(data)
    seed = {"seed": data.pop("seed", None)}
    return data | {"replay": _with(seed, data.get("replay"))}


def _scores_1_to_2(data: _Keys) -> _Keys:
    """Version 1 mixed all ghosts and speeds, so its standings make a category of their own."""
    return dict(_each_with(_PUBLISHED | {"ghosts": None, "speed": None}, data, "standings"))


def _ratings_1_to_2(data: _Keys) -> _Keys:
    return dict(_each_with({"rules": "published", "rules_version": 1}, data, "ratings"))


def _participant_1_to_2(data: _Keys) -> _Keys:
    """The team of an unfinished block was a brain file of version 2."""
    return data | {"ghosts": _brain_2_to_3(data["ghosts"])} if isinstance(data.get("ghosts"), dict) else data


def _unchanged(data: _Keys) -> _Keys:
    """The upgrade to a version that only adds keys that may be left out."""
    return data


BRAIN: tuple[Upgrade, ...] = (_brain_1_to_2, _brain_2_to_3)
REPLAY: tuple[Upgrade, ...] = (_replay_1_to_2, _unchanged)
RUN: tuple[Upgrade, ...] = (_run_1_to_2,)
SCORES: tuple[Upgrade, ...] = (_scores_1_to_2,)
RATINGS: tuple[Upgrade, ...] = (_ratings_1_to_2,)
PARTICIPANT: tuple[Upgrade, ...] = (_participant_1_to_2,)
SETTINGS: tuple[Upgrade, ...] = (_unchanged,)
