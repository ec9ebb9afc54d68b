"""Casts for compiled code. To the type checker they give the plain numbers that they act as."""

from typing import TYPE_CHECKING

__all__ = ["float32", "int64"]

if TYPE_CHECKING:
    float32, int64 = float, int
else:
    from numpy import float32, int64
