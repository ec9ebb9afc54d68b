"""Whether a profile slows down as it fills."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from adaptivepac.play.dossier.summary import dossier_of
from adaptivepac.play.recorder import Recorder
from adaptivepac.play.run.spec import RunSpec
from adaptivepac.sim.rules import ARCADE
from adaptivepac.storage.database import new_id
from adaptivepac.storage.formats.replays import MAX_STEPS, Replay
from adaptivepac.storage.formats.scores import Category, RunRecord
from adaptivepac.storage.profile import Profile
from adaptivepac.storage.profiles import Profiles
from adaptivepac.support.reading import MEGABYTE
from tools.results.tables import table
from tools.saves.make_fixtures import play_out
from tools.window.driver import scratch_home

USUAL_RUNS = 30
PLAYED_RUNS = 3  # The others are copies of these.
TURNS = 7
_START = """
import time
from adaptivepac.ui.main import open_app
from adaptivepac.ui.scenes.menus.title import Title
app = open_app((1366, 768), None)
app.push(Title(app))
app.draw()
print(time.process_time())
"""


def _recorder(profile: Profile, seed: int) -> Recorder:
    return Recorder(profile, RunSpec("lookahead", ARCADE, seed=seed, player="novice", repeatable=True))


def _fill(homes: dict[int, Path]) -> None:
    played: list[tuple[Category, RunRecord, Replay]] = []
    for seed in range(PLAYED_RUNS):
        with closing(_recorder(Profiles().current(), seed)) as recorder:
            play_out(recorder)
            assert recorder.record and recorder.replay
            played.append((recorder.category, recorder.record, recorder.replay))
    for runs, home in homes.items():
        os.environ["ADAPTIVEPAC_HOME"] = str(home)
        with (profile := Profiles().current()).changing():
            for category, record, replay in played * (runs // PLAYED_RUNS):
                name = profile.replays.add(replay, kept=True)
                profile.records.book_run(new_id(), category, record.model_copy(update={"replay": name}))
                for log in replay.logs:
                    profile.add_game(new_id(), log)


def _seconds() -> tuple[float, float, float]:
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    start = float(subprocess.check_output([sys.executable, "-c", _START], env=environment).split()[-1])
    profile, begun = Profiles().current(), time.process_time()
    dossier_of(profile)
    dossier = time.process_time() - begun
    with closing(_recorder(profile, 0)) as recorder:
        recorder.live.run.rush(MAX_STEPS)
        recorder.live.end_game()
        begun = time.process_time()
        recorder.end_game()
        return start, dossier, time.process_time() - begun


def section() -> str:
    with scratch_home():
        homes = {
            runs: Path(os.environ["ADAPTIVEPAC_HOME"], str(runs)) for runs in (USUAL_RUNS, 10 * USUAL_RUNS)
        }
        _fill(homes)
        sizes = [sum(path.stat().st_size for path in home.rglob("*.*")) / MEGABYTE for home in homes.values()]
        times: dict[int, list[tuple[float, float, float]]] = {runs: [] for runs in homes}
        for runs, home in list(homes.items()) * TURNS:
            os.environ["ADAPTIVEPAC_HOME"] = str(home)
            times[runs].append(_seconds())
    usual, full = ([1000 * median(one) for one in zip(*turns, strict=True)] for turns in times.values())
    tasks = ("Starting, until the title is drawn", "Working out the dossier", "Saving after a life")
    rows = [(f"{task}, ms", round(a), round(b), b / a) for task, a, b in zip(tasks, usual, full, strict=True)]
    headings = ("", *(f"{runs} runs" for runs in homes), "Ratio")
    return f"""## A full profile

Every run's replay is kept. The runs are copies of {PLAYED_RUNS} by the scripted `novice`. Times are processor
time, the median of {TURNS} taken in turns.

{table(headings, [*rows, ("On disk, MB", *sizes, sizes[1] / sizes[0])])}"""
