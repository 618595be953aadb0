"""Sixteen float32 lanes as a numba value. LLVM lowers them to AVX-512, AVX2 or NEON.

Rows of a few hundred values are too short for the auto-vectorizer, whose alias checks and scalar
tails cost more than the arithmetic. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

_WIDTH = 16
_VECTOR = ir.VectorType(ir.FloatType(), _WIDTH)
_INT = ir.IntType(32)
_FUSED = ("contract", "arcp", "afn")

_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES = _Lanes("lexspec.lanes")
extending.register_model(_Lanes)(
    lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR)
)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Return the address of `matrix[row, column]`, which are the first three arguments."""
    matrix = context.make_array(signature.args[0])(context, builder, arguments[0])
    width = builder.extract_value(matrix.shape, 1)
    offset = builder.add(builder.mul(arguments[1], width), arguments[2])
    return builder.bitcast(builder.gep(matrix.data, [offset]), _VECTOR.as_pointer())


def _is_matrix(kind: Any) -> bool:
    return (kind.dtype, kind.ndim, kind.layout) == (types.float32, 2, "C")


def _call(builder: Any, name: str, result: Any, arguments: list[Any], **options: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, arguments, **options)


@_intrinsic
def load(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_LANES(matrix, types.intp, types.intp), generate) if _is_matrix(matrix) else None


@_intrinsic
def store(typing: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, signature, arguments), align=4)

    signature = types.void(matrix, types.intp, types.intp, _LANES)
    return (signature, generate) if _is_matrix(matrix) else None


@_intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, column: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, signature, arguments), cgutils.voidptr_t
        )
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, _INT(0), _INT(3), _INT(1)])

    return types.void(matrix, types.intp, types.intp), generate


@_intrinsic
def splat(typing: Any, value: Any) -> Any:
    """The value in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], _INT(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INT, _WIDTH)(None))

    return _LANES(types.float32), generate


@_intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """The sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        operands = [ir.FloatType()(-0.0), arguments[0]]
        name = "llvm.vector.reduce.fadd.v16f32"
        return _call(builder, name, ir.FloatType(), operands, fastmath=("reassoc",))

    return types.float32(_LANES), generate


@_intrinsic
def root(typing: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "llvm.sqrt.v16f32", _VECTOR, list(arguments), fastmath=_FUSED)

    return _LANES(_LANES), generate


@_intrinsic
def clamp(typing: Any, lanes: Any, low: Any, high: Any) -> Any:
    """Limit each lane to the range from `low` to `high`. NaN stays NaN."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value, low, high = arguments
        value = builder.select(builder.fcmp_ordered("<", value, low), low, value)
        return builder.select(builder.fcmp_ordered(">", value, high), high, value)

    return _LANES(_LANES, _LANES, _LANES), generate


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @_intrinsic
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=_FUSED)

        return _LANES(_LANES, _LANES), generate

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba compares the annotations
        return (lambda left, right: apply(left, right)) if left == right == _LANES else None

    extending.overload(operation, jit_options={"forceinline": True})(choose)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
