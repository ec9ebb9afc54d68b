"""Compilation: cached on disk, and plain Python when NUMBA_DISABLE_JIT is set."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.ccallback import CFunc

from adaptivepac.sim.native.cache import CodeCache
from adaptivepac.sim.native.inlining import Helper

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit  # its stubs lack the options used here

JIT_OFF = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]
# No counting of references, which only code that allocates needs.
_INNER_LOOP = {"error_model": "numpy", "_nrt": False}


def _cached(function: Function, **options: Any) -> Function:
    dispatcher = _njit(no_cfunc_wrapper=True, **options)(function)
    if not JIT_OFF:
        dispatcher._cache = CodeCache(function)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """For a function that Python calls."""
    return _cached(function, nogil=True, error_model="numpy")


def inlined(function: Function) -> Function:
    """For a helper of the inner loop: it may not allocate, and only compiled code calls it."""
    return function if JIT_OFF else cast(Function, Helper(function, _INNER_LOOP | {"forceinline": True}))


def called(function: Function) -> Function:
    """As `inlined`, for a large or seldom used helper: one copy compiles much sooner than many."""
    return function if JIT_OFF else cast(Function, Helper(function, _INNER_LOOP | {"forceinline": False}))


def shared(function: Function) -> Function:
    """For a part of the inner loop that Python calls too."""
    return _cached(function, nogil=True, forceinline=True, **_INNER_LOOP)


def callable_by_address(function: Callable[..., Any], signature: Any) -> Any:
    """Compiles at once. The result has an `address`, which holds while the result lives."""
    code: Any = CFunc(function, (signature.args, signature.return_type), locals={}, options=_INNER_LOOP)
    code._cache = CodeCache(function)
    code.compile()
    return code
