from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "compiled" / "flankers.py"


def test_the_compiled_example_keeps_the_contract(cli):
    assert cli("brains", "check", f"{EXAMPLE}:Flankers(roaming=2)").status == 0
