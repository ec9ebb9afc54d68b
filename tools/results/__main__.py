"""Measures the figures of docs/results.md again, and rewrites their sections.

    python -m tools.results [TOPIC ...]

A topic is a module of this folder whose `section()` returns Markdown that begins with a heading.
"""

import re
import sys
from importlib import import_module
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "results.md"
_SECTION = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)


def rewrite(topic: str) -> None:
    heading, _, body = import_module(f"tools.results.{topic}").section().strip().partition("\n")
    text = f"<!-- {topic} -->\n{heading}\n\n`python -m tools.results {topic}`\n{body}\n<!-- end -->"
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(_SECTION.sub(lambda old: text if old[1] == topic else old[0], page), encoding="utf-8")


def main() -> None:
    topics = _SECTION.findall(PAGE.read_text(encoding="utf-8"))
    if unknown := set(sys.argv[1:]) - set(topics):
        sys.exit(f"No such topic: {', '.join(sorted(unknown))}. There are: {', '.join(topics)}.")
    for topic in sys.argv[1:] or topics:
        print(f"Measuring {topic} ...", flush=True)
        rewrite(topic)


if __name__ == "__main__":
    main()
