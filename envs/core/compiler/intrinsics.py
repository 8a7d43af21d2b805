"""The compiled twins of `primitives`, written as LLVM instructions."""

from __future__ import annotations

import inspect
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.extending import intrinsic

from ..declare.events import SLOTS, Reporter
from ..declare.primitives import LANES

BYTE, LONG = ir.IntType(8), ir.IntType(64)


def _zeroed_stack(builder: Any, size: int) -> Any:
    words = (size + 7) // 8
    # `alloca_once` would store a constant of the whole size, and LLVM takes 18 s over a log's.
    with builder.goto_entry_block():
        memory = builder.alloca(ir.ArrayType(LONG, words))
    cgutils.memset(builder, memory, LONG(8 * words), 0)
    return memory


def _long(context: Any, builder: Any, signature: Any, values: Any, index: int) -> Any:
    return context.cast(builder, values[index], signature.args[index], types.int64)


def _stack_array(size: Any, item: Any) -> Any:
    if not isinstance(size, types.IntegerLiteral):
        raise errors.RequireLiteralValue("the size of a scratch array must be a constant")
    array_type = types.Array(item, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        data = builder.bitcast(_zeroed_stack(builder, 4 * size.literal_value), array.data.type)
        shape = [LONG(size.literal_value)]
        context.populate_array(
            array, data=data, shape=shape, strides=[LONG(4)], itemsize=LONG(4), meminfo=None
        )
        return array._getvalue()

    return array_type(size), emit


@intrinsic(prefer_literal=True)
def scratch(typing_context: Any, size: Any) -> Any:
    return _stack_array(size, types.int32)


@intrinsic(prefer_literal=True)
def scratch_floats(typing_context: Any, size: Any) -> Any:
    return _stack_array(size, types.float32)


@intrinsic
def local(typing_context: Any, declared: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _zeroed_stack(builder, declared.dtype.size)
        return builder.bitcast(memory, context.get_value_type(declared.dtype))

    return declared.dtype(declared), emit


@intrinsic
def local_padded(typing_context: Any, declared: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = builder.alloca(BYTE, _long(context, builder, signature, values, 1))
        memory.align = 16
        return builder.bitcast(memory, context.get_value_type(declared.dtype))

    return declared.dtype(declared, size), emit


@intrinsic
def record_in(typing_context: Any, declared: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(rows)(context, builder, values[1])
        row = _long(context, builder, signature, values, 2)
        count, width = cgutils.unpack_tuple(builder, array.shape)
        cgutils.do_boundscheck(context, builder, row, count, 0)
        start = builder.gep(array.data, [builder.mul(row, width)])
        return builder.bitcast(start, context.get_value_type(declared.dtype))

    return declared.dtype(declared, rows, index), emit


@intrinsic
def record_at(typing_context: Any, declared: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[1], context.get_value_type(declared.dtype))

    return declared.dtype(declared, types.int64), emit


@intrinsic
def fetch_add(typing_context: Any, counters: Any, index: Any, amount: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array = context.make_array(counters)(context, builder, values[0])
        cgutils.do_boundscheck(context, builder, values[1], array.nitems, 0)
        return builder.atomic_rmw("add", builder.gep(array.data, [values[1]]), values[2], "seq_cst")

    return types.int64(counters, types.int64, types.int64), emit


@intrinsic
def flat(typing_context: Any, array: Any) -> Any:
    if array.layout != "C":
        raise errors.TypingError("only a contiguous array can be made flat")
    result = types.Array(array.dtype, 1, "C")

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole, line = (
            context.make_array(array)(context, builder, values[0]),
            context.make_array(result)(context, builder),
        )
        size = whole.itemsize
        context.populate_array(
            line, data=whole.data, shape=[whole.nitems], strides=[size], itemsize=size, meminfo=None
        )
        return line._getvalue()

    return result(array), emit


@intrinsic
def wide(typing_context: Any, number: Any) -> Any:
    result = types.float64 if isinstance(number, types.Float) else types.int64
    return result(number), lambda context, builder, _, values: context.cast(builder, *values, number, result)


@intrinsic
def address(typing_context: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], LONG)

    return types.int64(record), emit


@intrinsic
def copy_bytes(typing_context: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        to, origin = (builder.inttoptr(value, BYTE.as_pointer()) for value in values[:2])
        cgutils.raw_memmove(builder, to, origin, values[2], 1)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), emit


@intrinsic
def word_at(typing_context: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(builder.inttoptr(values[0], LONG.as_pointer()), align=1)

    return types.int64(types.int64), emit


@intrinsic
def stride(typing_context: Any, word: Any, steps: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start, count = (_long(context, builder, signature, values, index) for index in (0, 1))
        return builder.add(start, builder.mul(count, LONG(0x9E3779B97F4A7C15)))

    return types.uint64(word, steps), emit


@intrinsic
def scramble(typing_context: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = _long(context, builder, signature, values, 0)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
            bits = builder.mul(builder.xor(bits, builder.lshr(bits, LONG(shift))), LONG(factor))
        return builder.lshr(bits, LONG(1))

    return types.int64(word), emit


def reporter(event: Reporter, shared: Any) -> Any:
    """The twin of one kind of event. It calls `shared`: a body for each kind takes seconds to compile."""

    def define(typing_context: Any, *given: Any, **named: Any) -> Any:
        log, callee = event.signature.bind(*given, **named).args[0], types.Dispatcher(shared)
        slots = types.UniTuple(types.int64, len(SLOTS))
        inner = typing_context.resolve_function_type(callee, (log, *[types.int64] * 3, slots), {})

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            log, rule_number, *arguments, seat = values
            filled = cgutils.pack_array(builder, [*arguments, *[LONG(0)] * len(SLOTS)][: len(SLOTS)])
            return context.get_function(callee, inner)(
                builder, [log, seat, LONG(event.kind), rule_number, filled]
            )

        return types.none(log, *[types.int64] * (len(event.signature.parameters) - 1)), emit

    first = inspect.Parameter("typing_context", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    define.__dict__["__signature__"] = inspect.Signature([first, *event.signature.parameters.values()])
    return intrinsic(define)


def _indirect_call(result: Any, arguments: Any) -> Any:
    wide = [types.int64 if isinstance(each, types.Integer) else each for each in arguments]

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        with builder.if_then(builder.icmp_unsigned("==", values[0], LONG(0)), likely=False):
            convention.return_user_exc(builder, RuntimeError, ("a game's function was not loaded",))
        given = cgutils.unpack_tuple(builder, values[1])
        passed = [context.cast(builder, *each) for each in zip(given, arguments, wide, strict=True)]
        callee = builder.inttoptr(values[0], convention.get_function_type(result, wide).as_pointer())
        status, returned = convention.call_function(builder, callee, result, wide, passed)
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return returned

    return result(types.int64, arguments), emit


@intrinsic
def call(typing_context: Any, function: Any, arguments: Any) -> Any:
    return _indirect_call(types.none, arguments)


@intrinsic
def call_for_int(typing_context: Any, function: Any, arguments: Any) -> Any:
    return _indirect_call(types.int64, arguments)


@intrinsic
def call_for_float(typing_context: Any, function: Any, arguments: Any) -> Any:
    return _indirect_call(types.float64, arguments)


@intrinsic
def call_back(typing_context: Any, function: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.DoubleType(), [LONG, LONG])
        return builder.call(builder.inttoptr(values[0], kind.as_pointer()), values[1:])

    return types.float64(types.int64, types.int64, types.int64), emit


def _constant(size: Any) -> int:
    if not isinstance(size, types.IntegerLiteral):
        raise errors.RequireLiteralValue("the size of a tile must be a constant")
    return int(size.literal_value)


def _starts(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[Any]:
    pairs = zip(kinds, arrays, strict=True)
    return [context.make_array(kind)(context, builder, array).data for kind, array in pairs]


def _add_product(builder: Any, total: Any, factor: Any, line: Any) -> None:
    first = builder.insert_element(line.type(None), factor, LONG(0))
    spread = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), line.type.count)(None))
    product = builder.fmul(spread, line, flags=["contract"])
    builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)


@intrinsic(prefer_literal=True)
def multiply_tile(
    typing_context: Any, rows: Any, columns: Any, out: Any, left: Any, right: Any, strides: Any, depth: Any
) -> Any:
    height, line = _constant(rows), ir.VectorType(ir.FloatType(), _constant(columns))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums, factors, lines = _starts(context, builder, signature.args[2:5], values[2:5])
        out_row, left_row, left_column, right_row = cgutils.unpack_tuple(builder, values[5])

        def at(start: Any, index: Any, step: Any) -> Any:
            return builder.gep(start, [builder.mul(index, step)])

        numbers = [LONG(row) for row in range(height)]
        places = [builder.bitcast(at(sums, row, out_row), line.as_pointer()) for row in numbers]
        totals = [cgutils.alloca_once_value(builder, builder.load(each, align=4)) for each in places]
        with cgutils.for_range(builder, values[6]) as loop:
            second = builder.load(
                builder.bitcast(at(lines, loop.index, right_row), line.as_pointer()), align=4
            )
            for row, total in zip(numbers, totals, strict=True):
                factor = builder.load(at(at(factors, row, left_row), loop.index, left_column))
                _add_product(builder, total, factor, second)
        for total, place in zip(totals, places, strict=True):
            builder.store(builder.load(total), place, align=4)
        return context.get_dummy_value()

    return types.none(rows, columns, out, left, right, types.UniTuple(types.int64, 4), types.int64), emit


@intrinsic
def nonzero_bits(typing_context: Any, values: Any, at: Any) -> Any:
    line = ir.VectorType(ir.FloatType(), LANES)

    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        start = builder.gep(context.make_array(values)(context, builder, given[0]).data, [given[1]])
        floats = builder.load(builder.bitcast(start, line.as_pointer()), align=4)
        flags = builder.fcmp_unordered("!=", floats, line(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), LONG)

    return types.int64(values, types.int64), emit


@intrinsic(prefer_literal=True)
def multiply_sparse(
    typing_context: Any, columns: Any, out: Any, left: Any, right: Any, row_step: Any, bits: Any
) -> Any:
    # LLVM would widen one long vector to a power of two, which need not fit the registers.
    line, parts = ir.VectorType(ir.FloatType(), LANES), range(_constant(columns) // LANES)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums, factors, lines = _starts(context, builder, signature.args[1:4], values[1:4])

        def split(start: Any) -> list[Any]:
            return [builder.gep(builder.bitcast(start, line.as_pointer()), [LONG(part)]) for part in parts]

        places = split(sums)
        totals = [cgutils.alloca_once_value(builder, builder.load(each, align=4)) for each in places]
        remaining = cgutils.alloca_once_value(builder, values[5])
        test, body, done = (builder.append_basic_block() for _ in range(3))
        builder.branch(test)
        builder.position_at_end(test)
        word = builder.load(remaining)
        builder.cbranch(builder.icmp_unsigned("!=", word, LONG(0)), body, done)
        builder.position_at_end(body)
        step = builder.cttz(word, cgutils.true_bit)
        factor, row = builder.load(builder.gep(factors, [step])), builder.mul(step, values[4])
        for total, second in zip(totals, split(builder.gep(lines, [row])), strict=True):
            _add_product(builder, total, factor, builder.load(second, align=4))
        builder.store(builder.and_(word, builder.sub(word, LONG(1))), remaining)
        builder.branch(test)
        builder.position_at_end(done)
        for total, place in zip(totals, places, strict=True):
            builder.store(builder.load(total), place, align=4)
        return context.get_dummy_value()

    return types.none(columns, out, left, right, types.int64, types.int64), emit


@intrinsic
def multiply_add(
    typing_context: Any, out: Any, at: Any, left: Any, left_at: Any, right: Any, right_at: Any
) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = ir.VectorType(ir.FloatType(), LANES).as_pointer()
        starts = (
            builder.gep(context.make_array(kind)(context, builder, array).data, [place])
            for kind, array, place in zip(signature.args[::2], values[::2], values[1::2], strict=True)
        )
        places = [builder.bitcast(each, lanes) for each in starts]
        total, first, second = (builder.load(each, align=4) for each in places)
        product = builder.fmul(first, second, flags=["contract"])
        builder.store(builder.fadd(total, product, flags=["contract"]), places[0], align=4)
        return context.get_dummy_value()

    return types.none(out, types.int64, left, types.int64, right, types.int64), emit


def _raising(message: Any) -> Any:
    if not isinstance(message, types.StringLiteral):
        raise errors.RequireLiteralValue("the message of a fault must be a constant")

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        with builder.if_then(cgutils.true_bit):
            context.call_conv.return_user_exc(builder, ValueError, (message.literal_value,))
        return context.get_dummy_value()

    return emit


@intrinsic(prefer_literal=True)
def fault(typing_context: Any, message: Any) -> Any:
    return types.none(message), _raising(message)


@intrinsic(prefer_literal=True)
def fault_of(typing_context: Any, vocabulary: Any, index: Any, message: Any) -> Any:
    return types.none(vocabulary, index, message), _raising(message)
