import re
from pathlib import Path

from adaptivepac.brains import kit

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "kit.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples" / "compiled" / "flankers.py"


def test_the_manual_lists_exactly_the_kits_names():
    first_cells = [line.split(" | ")[0] for line in PAGE.splitlines() if line.startswith("| `")]
    assert {*re.findall(r"`(\w+)`", " ".join(first_cells))} == {*kit.__all__}


def test_the_compiled_example_is_shown_as_it_is_and_keeps_the_contract(cli):
    assert EXAMPLE.read_text(encoding="utf-8") in PAGE
    assert cli("brains", "check", f"{EXAMPLE}:Flankers(roaming=2)").status == 0
