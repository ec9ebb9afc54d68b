"""Where the download starts."""

import os
import sys

from llvmlite.binding import get_host_cpu_features

# The code in the download is for this level of processor, which has been usual since 2015.
_LEVEL = "x86-64-v3"
_INSTRUCTIONS = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")
AS_PYTHON = ["-P", "-c"]


def main() -> int:
    # On any other processor numba keeps its own target, finds no code for it, and compiles.
    for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"):
        os.environ.pop(name, None)
    if all(map(get_host_cpu_features().get, _INSTRUCTIONS)):
        os.environ["NUMBA_CPU_NAME"] = _LEVEL
        os.environ["NUMBA_CPU_FEATURES"] = ",".join(f"+{name}" for name in _INSTRUCTIONS)
    # The game starts its workers through `sys.executable`, which here is this program.
    if sys.argv[1:3] == AS_PYTHON:
        code, sys.argv = sys.argv[3], ["-c", *sys.argv[4:]]
        sys.path += filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        exec(code, {"__name__": "__main__"})
        return 0
    from adaptivepac.__main__ import main as game

    return game()


if __name__ == "__main__":
    sys.exit(main())
