"""Compiling an entry point and all that it calls as one piece.

Numba optimises each function and makes machine code of it, together with a copy of all that it calls. The bots lie some
ten calls deep, so that work is done ten times, and only the last is used. Here a function stays a `Part`, in LLVM's
language, until an entry point takes in all its parts and is optimised once.

`pipeline_class` is a public hook of Numba. Its code library is not, so `pyproject.toml` limits Numba's version.
"""

from collections.abc import Callable, Collection
from functools import partial
from types import ModuleType
from typing import Any, Self

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from kaarttafel.analysis import compiling

Copied = Callable[[str], bool]


class Part(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str, copied: Copied) -> None:
        super().__init__(codegen, name)
        self._is_copied = copied(name)
        self.defined: list[str] = []
        self.modules: list[Any] = []
        self.needs: list[Any] = []

    def add_ir_module(self, ir_module: Any) -> None:
        self.modules.append(ir_module)
        for function in ir_module.functions:
            if not function.is_declaration:
                self.defined.append(function.name)
                if self._is_copied:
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


def make_parts(module: ModuleType, copied: Copied) -> None:
    """Of the functions of a module that allocate nothing and never divide by zero, which a checked run tests.

    `copied` says, by its name, whether a function is always copied into its callers.
    """
    pipeline = partial(Pipeline, partial(Part, copied=copied))
    errors = "python" if compiling.is_checked() else "numpy"
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False, "error_model": errors}
    compiling.make_jitable(module, forceinline=False, pipeline_class=pipeline, **options)


def whole(sources: Collection[ModuleType]) -> Callable[[compiling.F], compiling.F]:
    """As `compiling.compiled`, for an entry point that calls parts."""
    return compiling.compiled(sources, pipeline_class=partial(Pipeline, Whole))
