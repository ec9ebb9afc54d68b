"""Spares the compiler the work that is wasted on a helper, which only compiled code calls.

numba optimises each function and makes machine code for it, again for each constant that it is given, and
again inside each caller up the chain. docs/results.md#compiling gives what that costs.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

_ENVIRONMENT = "_ZN08NumbaEnv"


class _HelperLibrary(JITCodeLibrary):
    _final_module: Any

    def _optimize_functions(self, module: Any) -> None:
        """numba would also set up its passes for each function that is only declared."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        """numba looks one variable of each function up in the machine code, so that much is made."""
        self._finalize_dynamic_globals()
        whole = self._final_module
        variables = [str(one) for one in whole.global_variables if one.name.startswith(_ENVIRONMENT)]
        self._final_module = llvm.parse_assembly("\n".join(variables))
        super()._finalize_final_module()
        self._final_module = whole


class _HelperCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _library: Any, *others: Any) -> None:
        super().__init__(typing, target, _HelperLibrary(target.codegen(), "helper"), *others)


class Helper(CPUDispatcher):
    """A compiled function that only compiled code may call."""

    def __init__(self, function: Any, options: dict[str, Any]) -> None:
        unwrapped = {"nopython": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        super().__init__(function, {}, options | unwrapped, _HelperCompiler)

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        plain = [types.unliteral(one) if isinstance(one, types.IntegerLiteral) else one for one in arguments]
        return super().get_call_template(plain, named)
