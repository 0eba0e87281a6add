"""Entry points as one WebAssembly library, which Pyodide loads like any compiled module.

Numba makes the same parts as for machine code. They get their new target before they are optimised, because optimising
fixes the size of a pointer. `wasm-ld` comes from the package `ziglang`.
"""

import base64
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core.compiler_lock import global_compiler_lock

from kaarttafel.analysis.compiler import native
from kaarttafel.analysis.compiler.arguments import ArrayOf, Parameter, RecordOf, TupleOf, layout, parameters, symbol
from kaarttafel.analysis.compiler.one_piece import Part
from kaarttafel.analysis.stamps import code_stamp
from kaarttafel.analysis.stored import result_cache

TRIPLE = "wasm32-unknown-emscripten"
# Every browser that runs our Pyodide has these.
FEATURES = "+simd128,+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"


def library(modules: Collection[ModuleType]) -> bytes:
    """The entry points of these modules. Each is compiled once, and kept in the user's cache."""
    functions = [function for function in native.ENTRY_POINTS if sys.modules[function.__module__] in modules]
    with tempfile.TemporaryDirectory() as folder:
        for function in functions:
            key = (
                f"{symbol(function)} {native.ENTRY_POINTS[function]} {code_stamp([Path(__file__)])} {numba.__version__}"
            )
            if not (encoded := result_cache.recall(key)):
                result_cache.keep(key, encoded := base64.b64encode(_object_file(function)).decode())
            Path(folder, f"{symbol(function)}.o").write_bytes(base64.b64decode(encoded))
        objects = sorted(path.name for path in Path(folder).iterdir())
        flags = ("-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "--strip-debug")
        subprocess.run(
            [sys.executable, "-m", "ziglang", "wasm-ld", *flags, *objects, "-o", "all"], cwd=folder, check=True
        )
        return Path(folder, "all").read_bytes()


@global_compiler_lock  # type: ignore[untyped-decorator]
def _object_file(function: FunctionType) -> bytes:
    compiled: Any = numba.njit(**native.part_options(function))(function)
    compiled.compile(tuple(map(_numba_type, parameters(function))))
    (result,) = compiled.overloads.values()
    called = next(
        found
        for module in result.library.modules
        for found in module.functions
        if found.name == result.fndesc.mangled_name
    )
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(
        features=FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    whole = _retargeted(_wrapper(symbol(function), called), machine)
    for module in _modules(result.library, set()):
        whole.link_in(_retargeted(module, machine))
    for value in (*whole.functions, *whole.global_variables):
        if not value.is_declaration and value.name != symbol(function):
            value.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(whole, builder)
    return bytes(machine.emit_object(whole))


def _numba_type(parameter: Parameter) -> Any:
    if isinstance(parameter, TupleOf):
        return numba.types.BaseTuple.from_types([_numba_type(part) for part in parameter.parts], parameter.kind)
    if isinstance(parameter, ArrayOf):
        items = parameter.items
        item = getattr(numba.types, items) if isinstance(items, str) else _numba_type(RecordOf(items))
        return numba.types.Array(item, parameter.axes, "C")
    if isinstance(parameter, RecordOf):
        kind: Any = parameter.kind
        return numba.from_dtype(layout(kind(*[0] * len(getattr(kind, "_fields", ())))))
    return numba.types.int64 if parameter else numba.types.none


def _modules(library: Any, seen: set[Any]) -> Iterable[object]:
    """The code of a part and of all that it calls, which includes a few of Numba's own functions, such as `min`."""
    if library not in seen:
        seen.add(library)
        yield from library.modules if isinstance(library, Part) else [library._get_module_for_linking()]
        for needed in getattr(library, "needs", ()):
            yield from _modules(needed, seen)


def _retargeted(module: object, machine: Any) -> Any:
    parsed = llvm.parse_assembly(str(module))
    parsed.triple, parsed.data_layout = TRIPLE, str(machine.target_data)
    return parsed


def _wrapper(name: str, called: Any) -> Any:
    """`int name(int64 *slots, void *result)`. The slots hold the values into which Numba splits the arguments."""
    module, slot_type = ir.Module(name), ir.IntType(64)
    result_type, exception_type, *argument_types = called.function_type.args
    wrapper = ir.Function(module, ir.FunctionType(ir.IntType(32), [slot_type.as_pointer(), result_type]), name)
    builder, (slots, result) = ir.IRBuilder(wrapper.append_basic_block()), wrapper.args
    arguments = [result, builder.alloca(exception_type.pointee)]
    for at, kind in enumerate(argument_types):
        slot = builder.load(builder.gep(slots, [slot_type(at)]))
        arguments.append(builder.inttoptr(slot, kind) if isinstance(kind, ir.PointerType) else slot)
    builder.ret(builder.call(ir.Function(module, called.function_type, called.name), arguments))
    return module
