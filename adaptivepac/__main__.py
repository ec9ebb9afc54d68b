"""Where the program starts, and where every failure becomes one line and an exit status."""

import os
import signal
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from adaptivepac.cli.output import warn
from adaptivepac.cli.process import (
    TRACEBACK_VARIABLE,
    hurry_exit,
    is_closed_pipe,
    reserve_standard_output,
    usable_streams,
)
from adaptivepac.support import time_limit
from adaptivepac.support.errors import AdaptivePacError
from adaptivepac.support.stopping import abandon, status_after, stop_signal, stoppable
from adaptivepac.support.variables import restoring_variables


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments` this is the whole program, and the process is its own to arrange."""
    with usable_streams(), restoring_variables(TRACEBACK_VARIABLE, time_limit.VARIABLE):
        if arguments is None:
            reserve_standard_output()
        status = _status_of(sys.argv[1:] if arguments is None else arguments)
    if arguments is None and status:
        hurry_exit(status)
    return status


def _status_of(arguments: Sequence[str]) -> int:
    try:
        with stoppable(), time_limit.enforced(lambda late: abandon(late.exit_status, late)):
            status = _run(arguments)
            sys.stdout.flush()
    except KeyboardInterrupt:
        return status_after(stop_signal() or signal.SIGINT)
    except (AdaptivePacError, OSError) as error:
        status = _reported(error)
    except Exception:
        if not stop_signal():  # an interrupt that lands in a callback from C can break its caller
            raise
        status = 1
    number = stop_signal()
    # A command may take Ctrl-C as the sign to finish, as `train` does.
    return status if number is None or (number == signal.SIGINT and status == 0) else status_after(number)


def _reported(error: BaseException) -> int:
    if os.environ.get(TRACEBACK_VARIABLE):
        with suppress(OSError):
            traceback.print_exception(error)
    if not is_closed_pipe(error):
        warn(f"adaptivepac: {error}")
    return error.exit_status if isinstance(error, AdaptivePacError) else 1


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
