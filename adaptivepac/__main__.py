"""Where the program starts, and where every failure becomes one line and an exit status."""

import io
import sys
from collections.abc import Sequence

from adaptivepac.cli.output import warn
from adaptivepac.errors import AdaptivePacError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A brain's name may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except AdaptivePacError as error:
        warn(f"adaptivepac: {error}")
        return error.exit_status
    except OSError as error:
        warn(f"adaptivepac: {error}")
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(arguments: Sequence[str]) -> int:
    if arguments:
        from adaptivepac.cli.app import run

        return run(arguments)
    # With nothing to parse, the menu need not wait for typer.
    from adaptivepac.ui.install import require_pygame_ce

    require_pygame_ce()
    from adaptivepac.ui.main import run_menu

    run_menu()
    return 0


if __name__ == "__main__":
    sys.exit(main())
