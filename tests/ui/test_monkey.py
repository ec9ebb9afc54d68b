"""Random keys, clicks, resizes and focus changes never crash the window or lose a save."""

import random
import shutil
from itertools import islice

import pygame
import pytest

from adaptivepac.sim.maze_file import load_maze
from adaptivepac.storage.formats.settings import DEFAULT_KEYS
from adaptivepac.storage.library import Library
from adaptivepac.storage.profiles import Profiles
from adaptivepac.storage.troubles import Trouble
from adaptivepac.support.paths import data_dir
from adaptivepac.ui.scenes.base import Message
from adaptivepac.ui.scenes.games.game import GameScene
from adaptivepac.ui.scenes.games.perk_pick import PerkPick
from adaptivepac.ui.scenes.loading import Loading
from adaptivepac.ui.scenes.menus import files
from tools.window import tour_study
from tools.window.hands import Hands, play_as_the_person
from tools.window.tour import every_screen

EVENTS_FROM_A_START = 60


def the_end(user):
    user.press("left")
    while isinstance(user.app.scenes[-1], GameScene):
        user.app.scenes[-1].advance(0.5)


def perks(user):
    Hands().play_until(user.app, lambda: user.showing(PerkPick))


def some_games(user):
    play_as_the_person(user.app.profile, load_maze("pocket"), 2)
    user.open("Dossier")


def a_broken_file(user):
    path = data_dir() / "spare.json"
    user.app.troubles.append(Trouble("scores", path, "broken", "Made up.", set_aside=lambda: None))
    user.app.frame()


def study(stops):
    def begin(user):
        shutil.rmtree(data_dir() / "study", ignore_errors=True)
        list(islice(tour_study.tour(user), stops))

    return begin


NEW_TEAM = ("Ghosts", "New team")
# Left to itself, the walk would miss the deeper screens. Each start leads from the title to one of them.
STARTS = (
    ("Play",),
    (*NEW_TEAM, "Rehearsers", "Play Classic", the_end),
    (*NEW_TEAM, "Evolvers", "Play Classic", the_end, "Finish"),
    (*NEW_TEAM, "Copycats", "Play Classic", the_end, "Watch the replay"),
    (*NEW_TEAM, "Pack", "Start a run", the_end),
    (*NEW_TEAM, "Pack", "Start a run", the_end, "Top ten"),
    (*NEW_TEAM, "Hunters", "Play Classic", lambda user: user.press("p")),
    (*NEW_TEAM, "Wanderers", "Start a run", perks),
    (*NEW_TEAM, "Hunters"),
    NEW_TEAM,
    ("Ghosts", "Import"),
    ("Classic", "Start"),
    ("Classic",),
    (some_games,),
    ("Watch a demo",),
    ("Watch a demo", "Start"),
    ("Be a ghost",),
    ("Be a ghost", "Start"),
    ("Be a ghost", "Start", the_end),
    ("Be a ghost", "Copy other ghosts", "Rename"),
    ("Be a ghost", "Copy other ghosts", "Export"),
    ("Be a ghost", "Copy other ghosts", "Delete"),
    ("Replays",),
    ("Records",),
    ("How to play",),
    ("Settings", "Keys", "Pause"),
    ("Players", "Add a player"),
    ("Players",),
    (a_broken_file,),
    (lambda user: user.app.push(Loading(user.app, lambda: None)),),
    (lambda user: user.app.push(Message(user.app, "Made up", "Made up.")),),
    *((study(stops),) for stops in (1, 3, 4, 5, 8)),
)
COMMON_KEYS = {
    "up": 14,
    "down": 18,
    "left": 10,
    "right": 10,
    "return": 12,
    "escape": 4,
    "p": 1,
    "o": 1,
    "3": 1,
    "i": 1,
    "tab": 1,
}
TEXTS = ("a", "Ab c", "=1+1", "é", "漢字", "\0", " ", "x" * 300)


@pytest.fixture
def ledger(monkeypatch):
    """The checksum of each team's latest save by its key, less those that the user chose to delete."""
    files, save_team, delete, delete_profile = {}, Library.save_team, Library.delete, Profiles.delete

    def noted_save(library, team, file):
        used = save_team(library, team, file)
        files[library.key_of(used)] = file.without_player().checksum
        return used

    def noted_delete(library, name):
        files.pop(library.key_of(name), None)
        delete(library, name)

    def noted_delete_profile(profiles, profile):
        for name in profile.library.names():
            files.pop(profile.library.key_of(name), None)
        delete_profile(profiles, profile)

    monkeypatch.setattr(Profiles, "delete", noted_delete_profile)
    monkeypatch.setattr(Library, "save_team", noted_save)
    monkeypatch.setattr(Library, "delete", noted_delete)
    return files


@pytest.fixture
def fenced_picker(monkeypatch, tmp_path):
    """The walk may export, so it must not leave the test's folder."""
    enter = files.FilePicker._enter
    monkeypatch.setattr(
        files.FilePicker,
        "_enter",
        lambda picker, to: enter(picker, to if to.is_relative_to(tmp_path) else tmp_path),
    )


def go_to(user, route):
    user.app.home()
    for run in user.app.profile.suspended_runs():
        user.app.profile.records.drop_run(run.id)
    user.app.home()
    settings = user.app.settings
    settings.seen_help, settings.maze, settings.rules, settings.keys = (
        True,
        "pocket",
        "published",
        DEFAULT_KEYS.copy(),
    )
    user.post(pygame.WINDOWFOCUSGAINED)
    for index, stop in enumerate(route):
        if callable(stop):
            stop(user)
        else:
            (user.choose if index else user.open)(stop)


def fidget(user, dice):
    kind = dice.random()
    if kind < 0.85:
        user.press(*dice.choices(list(COMMON_KEYS), list(COMMON_KEYS.values())))
    elif kind < 0.91:
        user.post(pygame.KEYDOWN, scancode=dice.randrange(120), key=dice.randrange(128), mod=0)
    elif kind < 0.93:
        user.post(pygame.TEXTINPUT, text=dice.choice(TEXTS))
    elif kind < 0.96:
        at = [dice.randrange(side) for side in user.app.canvas.size]
        user.post(dice.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION]), button=1, pos=at)
    elif kind < 0.985:
        user.post(
            dice.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, *[pygame.WINDOWFOCUSGAINED] * 3])
        )
    else:
        pygame.display.set_mode([round(2 ** dice.uniform(0, 10)) for _ in "xy"], pygame.RESIZABLE)
        user.post(pygame.WINDOWSIZECHANGED)


def test_random_events_on_every_screen(sit_down, ledger, quick_learning, fenced_picker):
    dice, user, met = random.Random(6), sit_down(frame_rate=10), set()
    for route in STARTS:
        go_to(user, route)
        for _ in range(EVENTS_FROM_A_START):
            top = user.app.scenes[-1]
            assert not isinstance(top, Message) or top.title == "Made up", top.message
            met.add(type(top))
            fidget(user, dice)
            if not user.app.scenes:
                user = sit_down(frame_rate=10)
    sit_down.close()
    assert met == every_screen() and len(ledger) >= 3, "too little was tried"
    for profile in Profiles().all():
        assert [entry.problem for entry in profile.library.entries() if entry.problem] == []
        for name in profile.library.names():
            if checksum := ledger.pop(profile.library.key_of(name), None):
                assert profile.library.read(name).without_player().checksum == checksum
    assert not ledger
