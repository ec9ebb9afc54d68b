"""Casts for compiled code. To the type checker they give the plain numbers that they act as."""

from typing import TYPE_CHECKING

__all__ = ["boolean", "float32", "int64"]

if TYPE_CHECKING:
    boolean, float32, int64 = bool, float, int
else:
    from numpy import bool_ as boolean
    from numpy import float32, int64
