"""Branch-free arithmetic, written once for scalars and for eight lanes.

A function marked `@formula` is run at compile time on stand-ins that emit LLVM instructions, so it
is always inlined and costs numba almost nothing to compile. Mixed operands widen: float32, then
float64, then lanes. Inside a formula, three numbers make a `Vec`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer, infer_global
from numba.extending import lower_builtin

from agent_planner.motion.kernels.memory import (
    LANES,
    VECTOR,
    WIDTH,
    Record,
    read_field,
    write_field,
)

Real = Any
"""A float32, a float64 or eight lanes."""
Vector = Any
"""Three of them."""
Function = TypeVar("Function", bound=Callable[..., Any])

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_BY_WIDTH = [_I64, ir.FloatType(), ir.DoubleType(), VECTOR]
_NUMBA_TYPES = [types.int64, types.float32, types.float64, LANES]


def _shuffle(builder: Any, value: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(value, value, ir.VectorType(_I32, WIDTH)(order))


def _convert(builder: Any, given: Any, kind: Any) -> Any:
    if not isinstance(given, Value):
        return kind([float(given)] * WIDTH) if kind == VECTOR else kind(given)
    value = given.value
    if value.type == kind:
        return value
    if kind == VECTOR:
        scalar = _convert(builder, given, VECTOR.element)
        return _shuffle(builder, builder.insert_element(VECTOR(None), scalar, _I32(0)), [0] * WIDTH)
    if value.type == _I64:
        return builder.sitofp(value, kind)
    return (builder.fpext if kind == ir.DoubleType() else builder.fptrunc)(value, kind)


def _widen(*operands: Any) -> tuple[Any, list[Any]]:
    values = [each for each in operands if isinstance(each, Value)]
    kind = _BY_WIDTH[max(1, *(_BY_WIDTH.index(each.value.type) for each in values))]
    builder = values[0].builder
    return builder, [_convert(builder, each, kind) for each in operands]


def _arithmetic(instruction: str, swap: bool = False) -> Any:
    def apply(a: "Value", b: Any) -> Any:
        if isinstance(b, Vec):
            return NotImplemented
        builder, operands = _widen(b, a) if swap else _widen(a, b)
        return Value(builder, getattr(builder, instruction)(*operands, flags=["contract"]))

    return apply


def _comparison(symbol: str) -> Any:
    def compare(a: "Value", b: Any) -> "Value":
        builder, operands = _widen(a, b)
        return Value(builder, builder.fcmp_ordered(symbol, *operands))

    return compare


def _builtin(name: str, x: "Value") -> "Value":
    builder, (value,) = _widen(x)
    suffix = f"v{WIDTH}f32" if value.type == VECTOR else value.type.intrinsic_name
    signature = ir.FunctionType(value.type, [value.type])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return Value(builder, builder.call(function, [value]))


class Value:
    """A number, or a condition, that will exist at run time."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __add__ = __radd__ = _arithmetic("fadd")
    __mul__ = __rmul__ = _arithmetic("fmul")
    __sub__, __rsub__ = _arithmetic("fsub"), _arithmetic("fsub", swap=True)
    __truediv__, __rtruediv__ = _arithmetic("fdiv"), _arithmetic("fdiv", swap=True)
    __lt__, __gt__ = _comparison("<"), _comparison(">")

    def __neg__(self) -> "Value":
        return Value(self.builder, self.builder.fneg(self.value))

    def __abs__(self) -> "Value":
        return _builtin("fabs", self)

    def __and__(self, other: "Value") -> "Value":
        return Value(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "Value") -> "Value":
        return Value(self.builder, self.builder.or_(self.value, other.value))

    def __invert__(self) -> "Value":
        return Value(self.builder, self.builder.not_(self.value))


class Vec(tuple[Any, ...]):
    """`a @ b` is the dot product; `*` scales."""

    def __add__(self, other: Any) -> "Vec":
        return Vec(a + b for a, b in zip(self, other, strict=True))

    def __sub__(self, other: Any) -> "Vec":
        return Vec(a - b for a, b in zip(self, other, strict=True))

    def __mul__(self, factor: Any) -> "Vec":
        return Vec(a * factor for a in self)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec":
        return Vec(-a for a in self)

    def __matmul__(self, other: Any) -> Real:
        return self[0] * other[0] + self[1] * other[1] + self[2] * other[2]


class _Fields:
    """A record, whose fields a formula reads and writes."""

    def __init__(self, builder: Any, record: Record, pointer: Any) -> None:
        vars(self)["_place"] = builder, record, pointer

    def __getattr__(self, name: str) -> Any:
        builder, record, pointer = self._place
        value = read_field(cpu_target.target_context, builder, record, pointer, name)
        return _enter(builder, record.members[name], value)

    def __setattr__(self, name: str, given: Any) -> None:
        builder, record, pointer = self._place
        write_field(builder, record, pointer, name, _leave(builder, record.members[name], given))


def _enter(builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, Record):
        return _Fields(builder, kind, value)
    if not isinstance(kind, types.BaseTuple):
        return Value(builder, value)
    items = [_enter(builder, item, builder.extract_value(value, i)) for i, item in enumerate(kind)]
    return Vec(items) if [type(item) for item in items] == [Value] * 3 else tuple(items)


def _leave(builder: Any, kind: Any, given: Any) -> Any:
    context = cpu_target.target_context
    if given is None:
        return context.get_dummy_value()
    if isinstance(kind, types.BaseTuple):
        items = [_leave(builder, *pair) for pair in zip(kind, given, strict=True)]
        return context.make_tuple(builder, kind, items)
    return _convert(builder, given, context.get_value_type(kind))


def _type_of(result: Any) -> Any:
    if result is None:
        return types.none
    if isinstance(result, tuple):
        return types.BaseTuple.from_types([_type_of(item) for item in result])
    return _NUMBA_TYPES[_BY_WIDTH.index(result.value.type)]


def formula(function: Function) -> Function:
    """Make the function callable from kernels as well as from other formulas."""

    def trace(builder: Any, kinds: Any, values: Any) -> Any:
        return function(*(_enter(builder, *pair) for pair in zip(kinds, values, strict=True)))

    signatures: dict[Any, Any] = {}

    @infer
    class Typing(AbstractTemplate):
        key = function

        def generic(self, given: Any, _: Any) -> Any:
            kinds = tuple(types.unliteral(kind) for kind in given)
            if kinds not in signatures:  # a dry run gives the result's type
                inputs = [cpu_target.target_context.get_value_type(kind) for kind in kinds]
                scratch = ir.Function(ir.Module(), ir.FunctionType(ir.VoidType(), inputs), "dry")
                result = trace(ir.IRBuilder(scratch.append_basic_block()), kinds, scratch.args)
                signatures[kinds] = _type_of(result)(*kinds)
            return signatures[kinds]

    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def lower(_: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _leave(builder, signature.return_type, trace(builder, signature.args, values))

    return function


def each(function: Callable[..., Any], *items: Any) -> Any:
    """Apply a function to the numbers of tuples of one shape, however nested."""
    if not isinstance(items[0], tuple):
        return function(*items)
    return type(items[0])(each(function, *group) for group in zip(*items, strict=True))


def sqrt(x: Real) -> Real:
    return _builtin("sqrt", x)


def rounded(x: Real) -> Real:
    return _builtin("rint", x)


def where(condition: Real, yes: Any, no: Any) -> Any:
    def select(a: Real, b: Real) -> Real:
        builder = condition.builder
        if isinstance(condition.value.type, ir.VectorType):
            operands = [_convert(builder, item, VECTOR) for item in (a, b)]
        else:
            operands = _widen(a, b)[1]
        return Value(builder, builder.select(condition.value, *operands))

    return each(select, yes, no)


def larger(a: Real, b: Real) -> Real:
    return where(a > b, a, b)


def smaller(a: Real, b: Real) -> Real:
    return where(a < b, a, b)


def bits(condition: Real) -> Any:
    """An integer with one bit for each lane where the condition holds."""
    builder, value = condition.builder, condition.value
    if isinstance(value.type, ir.VectorType):
        value = builder.bitcast(value, ir.IntType(WIDTH))
    return Value(builder, builder.zext(value, _I64))


def across(combine: Callable[[Real, Real], Real], x: Real) -> Real:
    """Combine the eight lanes; each lane of the result holds the answer."""
    for distance in (1, 2, 4):
        swapped = _shuffle(x.builder, x.value, [i ^ distance for i in range(WIDTH)])
        x = combine(x, Value(x.builder, swapped))
    return x


@formula
def lanes(x: Any) -> Any:
    """The same numbers in every lane."""
    return each(lambda item: Value(item.builder, _convert(item.builder, item, VECTOR)), x)


@formula
def wide(x: Any) -> Any:
    """The same scalars as float64."""
    return each(lambda item: Value(item.builder, _convert(item.builder, item, ir.DoubleType())), x)


@formula
def lane(x: Any, index: Any) -> Any:
    """The scalars of one lane."""
    builder = index.builder
    within = builder.and_(index.value, _I64(WIDTH - 1))
    return each(lambda item: Value(builder, builder.extract_element(item.value, within)), x)


@formula
def with_lane(x: Real, index: Any, value: Real) -> Real:
    numbers = Value(x.builder, VECTOR([float(i) for i in range(WIDTH)]))
    return where(abs(numbers - index) < 0.5, value, x)


@formula
def lowest(mask: Any) -> Any:
    """The index of the lowest bit that is set."""
    return Value(mask.builder, mask.builder.cttz(mask.value, ir.IntType(1)(1)))


@formula
def count_bits(mask: Any) -> Any:
    return Value(mask.builder, mask.builder.ctpop(mask.value))
