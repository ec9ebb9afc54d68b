"""What a policy may use beside the game itself: scratch space, and the model of the player."""

import numpy as np
from numpy.typing import NDArray

from adaptivepac.sim.native.block import Block, field
from adaptivepac.sim.position import Position

MAX_ROOM = 32
NOTES = 512


class Context(Block):
    """One for each arena, so that the inner loop allocates nothing and threads share nothing."""

    stride = field("u4")
    trait_count = field("u4")

    # Any policy or sense may overwrite these.
    scores = field("f4", 8)
    queue = field("u2", 2 * MAX_ROOM)
    stamp = field("u8")
    seen = field("u8", "stride")

    # Only the ghost that is choosing uses these, so they last while it imagines.
    notes = field("f4", NOTES)
    future = field(Position)

    hidden = field("u4", 7)  # the truth about the player, while a ghost that cannot see them chooses
    imagined_steps = field("u8")  # a running count, so that a benchmark can say what the search cost
    model = field("u8")  # the address of the policy that stands for the player; 0 for none
    plain_model = field("u8")  # the address of plain Python that this policy may ask in turn; 0 for none
    model_traits = field("f4", 1, "trait_count")

    def __init__(self, like: Position, traits: NDArray[np.float32] | None = None) -> None:
        super().__init__(stride=like.stride, trait_count=0 if traits is None else traits.size)
        self.future = like.copy()
        if traits is not None:
            self.model_traits[:] = traits
