"""Compiling an entry point together with all that it calls, as one LLVM module.

Numba normally optimises each function and makes machine code of it, with a copy of all its callees. The bots are some
ten calls deep, so that work is done ten times, and only the last result is used. Here a function stays unoptimised LLVM
code (a `Part`) until an entry point links all its parts (a `Whole`), which is optimised once.

`pipeline_class` is a public hook of Numba. Its code library is not, so `pyproject.toml` limits Numba's version.
"""

from collections.abc import Callable
from typing import Any, Self

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class Part(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str, is_inlined: bool) -> None:
        super().__init__(codegen, name)
        self._is_inlined = is_inlined
        self.defined: list[str] = []
        self.modules: list[Any] = []
        self.needs: list[Any] = []

    def add_ir_module(self, ir_module: Any) -> None:
        self.modules.append(ir_module)
        for function in ir_module.functions:
            if not function.is_declaration:
                self.defined.append(function.name)
                if self._is_inlined:
                    function.attributes.add("alwaysinline")

    def add_linking_library(self, library: Any) -> None:
        self.needs.append(library)

    def finalize(self) -> None:
        """That is left to the whole."""

    # With these three Numba makes a function callable from Python, which a part never is.
    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Self:
        return self

    def set_env(self, name: str, env: object) -> None:
        pass


class Whole(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.enable_object_caching()
        self._parts: list[Part] = []

    def add_linking_library(self, library: Any) -> None:
        if not isinstance(library, Part):
            super().add_linking_library(library)
        elif library not in self._parts:
            for needed in library.needs:
                self.add_linking_library(needed)
            for module in library.modules:
                self.add_ir_module(module)
            self._parts.append(library)

    def _optimize_functions(self, module: Any) -> None:
        """They are optimised with the whole."""

    def _optimize_final_module(self) -> None:
        for name in (name for part in self._parts for name in part.defined):
            self.get_function(name).linkage = "internal"
        # Numba would first copy the parts as they are. These passes tidy them before that, which is far quicker.
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class Pipeline(Compiler):
    """Numba's own steps, into a library of ours."""

    def __init__(self, library: Callable[[Any, str], Part | Whole], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._library = library

    def compile_extra(self, func: Any) -> Any:
        self.state.library = self._library(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)
