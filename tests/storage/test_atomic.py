import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from adaptivepac.storage.atomic import check_writable, read_json, write_atomically
from adaptivepac.support.errors import AdaptivePacError, BadInputError

# Dies without any cleaning up just before the given file operation, counted from the start of the write.
DYING_WRITER = """
import os, sys
from pathlib import Path
from adaptivepac.storage.atomic import write_atomically
left = int(sys.argv[2])
def count(event, _):
    global left
    if event in ("open", "os.link", "os.rename", "os.remove"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
write_atomically(Path(sys.argv[1]), "new" * 10000)
"""


def test_no_second_file_is_left(tmp_path):
    path = tmp_path / "new folder" / "a.json"
    for text in ("one", "two", "three"):
        check_writable(path)
        write_atomically(path, text)
    assert {file.name: file.read_text() for file in tmp_path.rglob("*.*")} == {"a.json": "three"}


def test_a_folder_that_denies_writing_is_refused_at_the_first_try(tmp_path, monkeypatch):
    """On Windows, `tempfile` takes such a denial for a name that is taken, and tries 2**31 others."""
    tries = []

    def deny(*arguments, **_):
        tries.append(arguments)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(BadInputError, match="Access is denied"):
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt", "open": deny}))
        patch.setattr(tempfile, "_O_TMPFILE_WORKS", False, raising=False)
        patch.setattr(Path, "open", deny)
        check_writable(tmp_path / "a.json")


def test_death_at_any_point_of_a_write_leaves_a_whole_file(tmp_path):
    path, seen = tmp_path / "a.json", set()
    for operations in range(20):
        write_atomically(path, "old")
        if subprocess.run([sys.executable, "-c", DYING_WRITER, path, str(operations)]).returncode == 0:
            break
        seen.add(path.read_text())
    assert seen == {"old", "new" * 10000}


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "a", "one")
    write_atomically(tmp_path / "a", "two")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(AdaptivePacError, match="No space left on device") as caught:
        write_atomically(tmp_path / "a", "three")
    assert caught.value.exit_status == 1
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a": "two"}


def test_a_file_in_place_of_the_folder_is_named_as_the_cause(tmp_path):
    (tmp_path / "a").touch()
    with pytest.raises(BadInputError, match="a is a file, not a folder"):
        write_atomically(tmp_path / "a" / "b", "text")


def test_a_long_name_leaves_room_for_the_draft(tmp_path):
    write_atomically(tmp_path / ("a" * 250), "text")
    assert (tmp_path / ("a" * 250)).read_text() == "text"


def test_a_folder_is_never_replaced(tmp_path):
    with pytest.raises(BadInputError, match="not a regular file"):
        write_atomically(tmp_path, "text")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Expecting value"),
        ('{"a": [1, 2', "Expecting ',' delimiter"),
        ('{"a": 1\n "b": 2}', "line 2 column 2"),
        ('\n\n{"a": 1\n "b": 2}', "line 4 column 2"),
        ('{"a": NaN}', "NaN is not a finite number"),
        ('{"a": -1e999}', "-1e999 is not a finite number"),
        ('{"a": 1, "a": 2}', "'a' appears twice"),
        ("[1]", "not a test file"),
        ("#####", "not valid JSON, as a test file must be"),
        ('{"a": ' + "[" * 400_000, "nested too deeply"),
        ('{"a": ' + "9" * 5000 + "}", "5000 digits"),
        ("{}" + " " * 1_000_000, "at most 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_json_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "a").write_text(text)
    with pytest.raises(BadInputError, match=cause):
        read_json(tmp_path / "a", "test")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_json_reads_as_editors_save_it(encoding, tmp_path):
    (tmp_path / "a").write_bytes('\r\n{"name": "Zoë",  \r\n "x": 0.1}\r\n\r\n'.encode(encoding))
    assert read_json(tmp_path / "a", "test") == {"name": "Zoë", "x": 0.1}
