"""Seeded randomness: SplitMix64 streams inside a game, and seeds for whole purposes outside it."""

import hashlib

import numpy as np
from numpy import uint64

from adaptivepac.sim.native.jit import inlined
from adaptivepac.sim.position import Position
from adaptivepac.sim.scalars import float32, int64

_GOLDEN = uint64(0x9E3779B97F4A7C15)

# A set of directions is four bits.
COUNT = np.array([mask.bit_count() for mask in range(16)], np.uint8)
NTH = np.array([([d for d in range(4) if mask >> d & 1] + [4] * 4)[:4] for mask in range(16)], np.uint8)


def derive_seed(seed: int, *purpose: int | str) -> int:
    """Unrelated seeds for unrelated purposes, the same on every machine."""
    text = "/".join(str(part) for part in (seed, *purpose))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 2


@inlined
def scramble(bits: uint64) -> uint64:
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return bits ^ (bits >> uint64(31))


@inlined
def seed_streams(position: Position, seed: int, number: int) -> None:
    position.player_random = scramble(scramble(uint64(seed)) + uint64(number) * _GOLDEN)
    position.ghost_random = scramble(~uint64(position.player_random))


@inlined
def player_bits(position: Position) -> int:
    """64 random bits from the player's stream; `chunk` cuts them into four draws."""
    position.player_random += _GOLDEN
    return int64(scramble(position.player_random))


@inlined
def ghost_bits(position: Position) -> int:
    position.ghost_random += _GOLDEN
    return int64(scramble(position.ghost_random))


@inlined
def chunk(bits: int, which: int) -> int:
    return (bits >> (16 * which)) & 0xFFFF


@inlined
def uniform(bits: int, which: int) -> float:
    """In [0, 1)."""
    return float32(chunk(bits, which)) * float32(1 / 65536)


@inlined
def any_of(directions: int, bits: int) -> int:
    """One of a set of directions, evenly."""
    return int64(NTH[directions & 15, chunk(bits, 0) * int64(COUNT[directions & 15]) >> 16])
