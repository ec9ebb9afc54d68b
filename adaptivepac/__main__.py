"""Where the program starts, and where every failure becomes one line and an exit status."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from adaptivepac.cli.output import warn
from adaptivepac.cli.process import insistent_interrupts, usable_streams
from adaptivepac.support.errors import AdaptivePacError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    with usable_streams():
        try:
            with insistent_interrupts():
                status = _run(sys.argv[1:] if arguments is None else arguments)
            sys.stdout.flush()
        except KeyboardInterrupt:
            return _INTERRUPTED
        except (AdaptivePacError, OSError) as error:
            if not isinstance(error, BrokenPipeError):
                with suppress(OSError):
                    warn(f"adaptivepac: {error}")
            return error.exit_status if isinstance(error, AdaptivePacError) else 1
    return status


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
