"""Named records in plain memory, shared by NumPy and the kernels.

A kernel sees a record or a table as one pointer: no reference counts, bounds or strides. The
Python side owns the memory, and keeps it alive for as long as a record points to it.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)
from numpy.typing import NDArray

WIDTH = 8
ALIGNMENT = 4 * WIDTH
BYTES = ir.IntType(8).as_pointer()
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)

Row = Any
"""In a kernel, a `Record`."""
Rows = Any
"""In a kernel, a `Table`."""


class LanesType(types.Type):
    """Eight float32 values that one instruction works on."""


class Table(types.Type):
    """Consecutive items. `table[i]` is one of them, and `table + i` is those from it onwards."""

    def __init__(self, item: types.Type) -> None:
        self.item = item
        super().__init__(f"Table[{item}]")


class Record(types.Type):
    """Named fields. Put lanes first, to keep them aligned."""

    def __init__(self, name: str, /, **fields: types.Type) -> None:
        self.members = fields
        packed = np.dtype([(key, dtype_of(kind)) for key, kind in fields.items()], align=True)
        formats = [packed[key] for key in fields]
        size = -(-packed.itemsize // ALIGNMENT) * ALIGNMENT
        self.layout = np.dtype(
            {"names": list(fields), "formats": formats, "itemsize": size, "aligned": True}
        )
        super().__init__(name)


LANES = LanesType("Lanes")


def dtype_of(kind: types.Type) -> np.dtype[Any]:
    """How NumPy sees a field. A table is its address."""
    if isinstance(kind, Record):
        return kind.layout
    if isinstance(kind, types.UniTuple):
        item = dtype_of(kind.dtype)
        return np.dtype((item.base, (kind.count, *item.shape)))
    if kind == LANES:
        return np.dtype((np.float32, (WIDTH,)))
    return np.dtype(np.int64 if isinstance(kind, Table) else kind.name)


def allocate(kind: types.Type, count: int) -> NDArray[Any]:
    """Zeroed memory for a table, aligned for lanes."""
    dtype = dtype_of(kind)
    raw = np.zeros(count * dtype.itemsize + ALIGNMENT, np.uint8)
    return np.ndarray(count, dtype, raw.data, -address_of(raw) % ALIGNMENT)


def address_of(array: NDArray[Any]) -> int:
    return array.ctypes.data


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: types.Type) -> None:
        super().__init__(manager, kind, VECTOR)


@register_model(Record)
@register_model(Table)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: types.Type) -> None:
        super().__init__(manager, kind, BYTES)


def _advance(builder: Any, pointer: Any, count: Any, kind: types.Type) -> Any:
    count = ir.IntType(64)(count) if isinstance(count, int) else count
    return builder.gep(pointer, [builder.mul(count, count.type(dtype_of(kind).itemsize))])


def _load(context: Any, builder: Any, pointer: Any, kind: types.Type) -> Any:
    if isinstance(kind, Record):
        return pointer
    if isinstance(kind, types.UniTuple):
        items = [_advance(builder, pointer, i, kind.dtype) for i in range(kind.count)]
        values = [_load(context, builder, item, kind.dtype) for item in items]
        return context.make_tuple(builder, kind, values)
    return builder.load(
        builder.bitcast(pointer, context.get_value_type(kind).as_pointer()), align=4
    )


def _store(builder: Any, pointer: Any, kind: types.Type, value: Any) -> None:
    if isinstance(kind, types.UniTuple):
        for i in range(kind.count):
            item = _advance(builder, pointer, i, kind.dtype)
            _store(builder, item, kind.dtype, builder.extract_value(value, i))
    else:
        builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=4)


def _field(builder: Any, record: Record, pointer: Any, name: str) -> Any:
    return _advance(builder, pointer, record.layout.fields[name][1], types.uint8)  # type: ignore[index]


def read_field(context: Any, builder: Any, record: Record, pointer: Any, name: str) -> Any:
    return _load(context, builder, _field(builder, record, pointer, name), record.members[name])


def write_field(builder: Any, record: Record, pointer: Any, name: str, value: Any) -> None:
    _store(builder, _field(builder, record, pointer, name), record.members[name], value)


lower_getattr_generic(Record)(read_field)


@infer_getattr
class _Fields(AttributeTemplate):
    key = Record

    def generic_resolve(self, record: Record, name: str) -> types.Type | None:
        return record.members.get(name)


@lower_setattr_generic(Record)
def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    record, given = signature.args
    value = context.cast(builder, arguments[1], given, record.members[name])
    write_field(builder, record, arguments[0], name, value)


@type_callable(operator.getitem)
def _type_item(_: Any) -> Any:
    return lambda table, index: table.item if isinstance(table, Table) else None


@type_callable(operator.setitem)
def _type_set_item(_: Any) -> Any:
    return lambda table, index, value: types.none if isinstance(table, Table) else None


@type_callable(operator.add)
def _type_onwards(_: Any) -> Any:
    return lambda table, index: table if isinstance(table, Table) else None


@lower_builtin(operator.add, Table, types.Integer)
def _onwards(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    index = context.cast(builder, arguments[1], signature.args[1], types.int64)
    return _advance(builder, arguments[0], index, signature.args[0].item)


@lower_builtin(operator.getitem, Table, types.Integer)
def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer = _onwards(context, builder, signature, arguments)
    return _load(context, builder, pointer, signature.args[0].item)


@lower_builtin(operator.setitem, Table, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kind = signature.args[0].item
    value = context.cast(builder, arguments[2], signature.args[2], kind)
    _store(builder, _onwards(context, builder, signature, arguments), kind, value)
    return context.get_dummy_value()


@intrinsic
def table_of(_: Any, array: Any) -> Any:
    """The items of a C-contiguous array."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(
            context.make_array(array)(context, builder, arguments[0]).data, BYTES
        )

    return (Table(array.dtype)(array), build) if array.layout == "C" else None


def opener(record: Record) -> Any:
    """A function for kernels that turns an address into this kind of record."""

    @intrinsic
    def open_record(_: Any, address: Any) -> Any:
        return record(types.int64), lambda _, builder, __, given: builder.inttoptr(given[0], BYTES)

    return open_record


@intrinsic
def call_with(_: Any, function: Any, record: Any) -> Any:
    """Call the `void(int64)` C function at this address with the record's address."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        callee = builder.inttoptr(arguments[0], ir.FunctionType(ir.VoidType(), [word]).as_pointer())
        builder.call(callee, [builder.ptrtoint(arguments[1], word)])
        return context.get_dummy_value()

    return types.none(types.int64, record), build
