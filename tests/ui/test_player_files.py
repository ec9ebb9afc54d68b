"""A player's files from every release. If one fails to open, mend the reader, not the file."""

import codecs
import csv
import json
import shutil
from pathlib import Path

import pytest

from adaptivepac.storage import replays
from adaptivepac.storage.records import ratings_file, scores_file
from adaptivepac.storage.settings import settings_file
from adaptivepac.support.errors import BadInputError
from adaptivepac.ui.scenes.replay import ReplayScene

RELEASES = sorted((Path(__file__).parents[1] / "fixtures" / "player-files").iterdir())
FILES = {"settings": settings_file, "scores": scores_file, "ratings": ratings_file}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def kept(request, home):
    return shutil.copytree(request.param, home, dirs_exist_ok=True)


def content(path):
    return {
        key: value for key, value in json.loads(path.read_text()).items() if key not in ("format", "version")
    }


@pytest.mark.parametrize("kind", FILES)
def test_it_opens_whole_also_as_a_windows_editor_saves_it(kept, kind):
    file = FILES[kind](pytest.fail)
    stored = content(file.path)
    assert file.read().model_dump(mode="json").items() >= stored.items()
    file.path.write_bytes(codecs.BOM_UTF8 + file.path.read_bytes().replace(b"\n", b" \r\n"))
    assert file.read().model_dump(mode="json").items() >= stored.items()


def test_the_window_uses_them_and_plays_the_replay_to_its_end(kept, sit_down):
    user = sit_down()
    assert "gentle" in user.words and "subway" in user.words
    user.choose("Scores")
    assert "3,068" in user.words and "2 ratings" in user.words
    user.press("escape")
    user.choose("Replays")
    user.press("return", "up", "up", "up")
    user.until(lambda: user.top(ReplayScene).ended)
    assert "REPLAY 690 Pellets left 101 Step 77 of 77" in user.words and "changed once" in user.words


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"version": 1', '"version": 2', "newer"), ('"maze"', '"mase"', "maze|mase"), ("}", "", "JSON")],
)
def test_a_file_that_cannot_be_used_is_set_aside_untouched(kept, kind, old, new, cause):
    told = []
    file = FILES[kind](told.append)
    file.path.write_text(broken := file.path.read_text().replace(old, new))
    assert file.read() == file.model()
    assert (kept / f"{kind}.broken-1.json").read_text() == broken
    assert len(told) == 1 and any(word in told[0] for word in cause.split("|"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"caught"', '"cleared"', "do not lead to its stated ending"),
        ('"LLLD', '"RRRD', "do not lead to its stated ending"),
        ('"LLLD', '"LLD', "differ in length"),
        ('"LLLD', '"LXLD', "game.moves.0"),
        ("#.......#####.......#", "#.......#####.......", "rows differ in length"),
    ],
)
def test_an_edited_replay_is_refused_with_the_cause(kept, old, new, cause):
    (path,) = (kept / "replays").iterdir()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(BadInputError, match=cause):
        replays.verify(replays.read_replay(path), path)


def test_a_name_stays_text_in_the_exported_ratings(kept, tmp_path):
    ratings = ratings_file(pytest.fail).read()
    ratings.ratings[0].maze, ratings.ratings[1].maze = "=1+1", 'a, "é"'
    ratings.export(tmp_path / "ratings.csv")
    with open(tmp_path / "ratings.csv", encoding="utf-8", newline="") as file:
        assert [row["maze"] for row in csv.DictReader(file)] == ["'=1+1", 'a, "é"']
