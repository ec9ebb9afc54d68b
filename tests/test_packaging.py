"""What the project declares, and what it tells people to install."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_the_package_imports_is_declared():
    extras = (PROJECT["optional-dependencies"][extra] for extra in ("bench", "cluster", "rl"))
    lines = " ".join(line for lines in (PROJECT["dependencies"], *extras) for line in lines)
    declared, providers = set(re.findall(r"[a-z][\w-]+", lines)), packages_distributions()
    modules = {module for path in (ROOT / "adaptivepac").rglob("*.py") for module in imported(path)}
    assert not {
        module
        for module in modules - sys.stdlib_module_names
        if declared.isdisjoint(name.lower().replace("_", "-") for name in providers.get(module, [module]))
    }


def test_nothing_advises_installing_the_project_by_name():
    """That name on PyPI is not ours."""
    files = [ROOT / "README.md"]
    files += [path for folder in ("adaptivepac", "docs", "examples") for path in (ROOT / folder).rglob("*")]
    advice = re.compile(r"""pip install (-\S+ )*["'\\]*adaptivepac\b""")
    texts = (path for path in files if path.suffix in (".py", ".md"))
    assert not [path for path in texts if advice.search(path.read_text(encoding="utf-8"))]
