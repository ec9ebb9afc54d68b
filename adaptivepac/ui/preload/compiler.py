"""The processes that compile for the window, which would stutter if one of its own threads did."""

import gc
from contextlib import suppress

from adaptivepac.play.warmup import compile_players, warm_up, warm_up_learning
from adaptivepac.support.child import Line, give_way


def lend_a_hand(line: Line) -> None:
    """Leaves its code in the cache, where `compile_lineup` finds it, or else compiles it too."""
    gc.disable()
    with suppress(Exception, SystemExit):
        compile_players(line.receive())


def compile_lineup(line: Line) -> None:
    """Sends the share done, and last the code that the disk would not take. Then goes on to the worker's."""
    gc.disable()  # the compiler makes millions of objects, and this process is short-lived
    from adaptivepac.sim.native.cache import unsaved

    lineup = line.receive()
    # The window meets any failure again when it loads, and reports it.
    with suppress(Exception, SystemExit):
        try:
            warm_up(lineup, line.send)
        finally:
            line.send(unsaved)
        if not unsaved:
            give_way(10)
            warm_up_learning(lineup)
