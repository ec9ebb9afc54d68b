"""Random keys, clicks, resizes and focus changes never crash the window or lose a save."""

import random
from itertools import cycle

import pygame
import pytest
from memories import contents

from adaptivepac.storage.library import Library
from adaptivepac.ui.scenes.base import Message
from adaptivepac.ui.scenes.play import Result

EVENTS, EVENTS_FROM_A_START = 10_000, 250
THE_END = object()
# Left to itself, the walk could miss the deeper screens.
STARTS = (
    ("New ghosts", "rehearsal", THE_END),
    ("Saved ghosts",),
    ("New ghosts", "neural", THE_END, "Finish"),
    ("Watch a demo", "Start"),
    ("New ghosts", "imitation", THE_END, "Watch the replay"),
    ("Be a ghost", "Start"),
    ("Be a ghost", "Copy a brain", "Rename"),
    ("Replays",),
    ("Scores", "Export"),
    ("Settings", "Keys"),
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
}
TEXTS = ("a", "Ab c", "=1+1", "é", "漢字", "\0", " ", "x" * 300)


@pytest.fixture
def ledger(monkeypatch):
    """By name, the latest memory that was saved, less those that the user chose to delete."""
    memories = {}
    save, rename, delete = Library.save, Library.rename, Library.delete

    def noted_save(library, name, memory, *more):
        used = save(library, name, memory, *more)
        assert used not in memories or memories[used].steps <= memory.steps, "a save replaced a later one"
        memories[used] = memory
        return used

    def noted_rename(library, name, new_name):
        used = rename(library, name, new_name)
        if name in memories:
            memories[used] = memories.pop(name)
        return used

    def noted_delete(library, name):
        delete(library, name)
        memories.pop(name, None)

    for method, noted in (("save", noted_save), ("rename", noted_rename), ("delete", noted_delete)):
        monkeypatch.setattr(Library, method, noted)
    return memories


def go_to(user, route):
    user.app.home()
    user.app.settings.seen_help, user.app.settings.maze = True, "pocket"
    user.post(pygame.WINDOWFOCUSGAINED)
    for stop in route:
        if stop is THE_END:
            user.until(lambda: user.showing(Result), user.steer)
        else:
            user.choose(stop)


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


def test_ten_thousand_random_events(sit_down, ledger, quick_learning, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # exports land here, or in the home folder
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    dice, user, starts, met = random.Random(6), sit_down(frame_rate=10), cycle(STARTS), set()
    for count in range(EVENTS):
        if count % EVENTS_FROM_A_START == 0:
            go_to(user, next(starts))
        fidget(user, dice)
        if not user.app.scenes:
            user = sit_down(frame_rate=10)
        assert not user.showing(Message), user.app.scenes[-1].message
        met.add(type(user.app.scenes[-1]))
    go_to(user, STARTS[0])
    sit_down.close()
    assert Result in met and len(met) >= 18 and len(ledger) >= 5, "too little was tried"
    assert [entry.problem for entry in Library().entries() if entry.problem] == []
    for name, memory in ledger.items():
        assert contents(Library().open(name)[1]) == contents(memory)
