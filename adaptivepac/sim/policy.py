"""How the rules ask a player or a ghost for its move.

Compiled policies are reached by address, so the rules compile once for all of them, and are
cached. For a plain-Python one, the arena leaves the compiled rules just for the decision.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.context import Context
from adaptivepac.sim.native.call import ask, policy_signature
from adaptivepac.sim.native.jit import JIT_OFF, callable_by_address, compiled
from adaptivepac.sim.position import Position
from adaptivepac.sim.tables import Tables

__all__ = ["Actor", "Choose", "Policy", "Weights", "ask"]

Weights = NDArray[np.float32]
Choose = Callable[[Tables, Position, Context, Weights, int], int]
"""(tables, position, context, this actor's row of weights, the ghost's number or 0) -> direction."""


@compiled
def _ask_from_python(
    address: int, tables: Tables, position: Position, context: Context, weights: Weights, who: int
) -> int:
    return ask(address, tables, position, context, weights, who)


class Policy:
    """Decorates a `Choose` function that is compiled at its first use.

    Its weights arrive as a bare pointer: index them, but do not slice them.
    """

    def __init__(self, function: Choose) -> None:
        self._function = function

    @cached_property
    def _machine_code(self) -> Any:
        return callable_by_address(self._function, policy_signature(Tables, Position, Context))

    @cached_property
    def address(self) -> int:
        return int(self._machine_code.address)

    def __call__(
        self, tables: Tables, position: Position, context: Context, weights: Weights, who: int
    ) -> int:
        if JIT_OFF:
            return self._function(tables, position, context, weights, who)
        return _ask_from_python(self.address, tables, position, context, np.tile(weights, (who + 1, 1)), who)


@dataclass(frozen=True)
class Actor:
    """The player (one row of weights) or the team of ghosts (four), ready for the rules."""

    choose: Choose
    weights: Weights
    model: "Actor | None" = None
    """The player as these ghosts picture it."""
    plain: Choose | None = None
    """For a compiled model of the player: plain Python that it may ask, at `Context.plain_model`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", np.array(self.weights, np.float32, order="C", ndmin=2))

    @property
    def address(self) -> int | None:
        """None for plain Python."""
        return self.choose.address if isinstance(self.choose, Policy) and not JIT_OFF else None
