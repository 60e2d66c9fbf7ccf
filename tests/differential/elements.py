"""Ops that compute: elementwise ones, reductions, products and windows."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from builder import ELEMENTS, EXACT, SMALL, Builder, Shape, Tensor, commas, names, require, types

Body = Callable[[list[str]], str]
AFFINITY = "stream.affinity = #hal.device.promise<@other>, "


def generic(
    b: Builder,
    inputs: Sequence[Tensor],
    init: Tensor,
    maps: Sequence[Sequence[str]],
    iterators: Sequence[str],
    body: Body,
) -> Tensor:
    loops = commas(dims(len(iterators)))
    texts = commas([f"affine_map<({loops}) -> ({commas(results)})>" for results in maps])
    kinds = commas([f'"{kind}"' for kind in iterators])
    ins = f"ins({names(inputs)} : {types(inputs)})" if inputs else ""
    result = b.define(
        init,
        f"linalg.generic {{{AFFINITY * b.chance(0.05)}indexing_maps = [{texts}], "
        f"iterator_types = [{kinds}]}} {ins} outs({init.name} : {init.type}) {{",
    )
    parameters = [(b.fresh(), tensor.element) for tensor in [*inputs, init]]
    b.lines.append(f"^bb0({commas([f'{name}: {element}' for name, element in parameters])}):")
    yielded = body([name for name, _ in parameters])
    b.lines += [f"linalg.yield {yielded} : {init.element}", f"}} -> {init.type}"]
    return result


def dims(rank: int) -> list[str]:
    return [f"d{axis}" for axis in range(rank)]


def pointwise(b: Builder, inputs: Sequence[Tensor], like: Tensor, body: Body) -> Tensor:
    maps = [dims(like.rank)] * (len(inputs) + 1)
    return generic(b, inputs, b.empty(like), maps, ["parallel"] * like.rank, body)


def shrink(b: Builder, tensor: Tensor, element: str) -> Tensor:
    """Converts to `element`, with every value small."""

    def body(values: list[str]) -> str:
        whole = b.cast_scalar(values[0], tensor.element, "i32")
        modulus = b.value(f"arith.constant {SMALL + 1} : i32")
        return b.cast_scalar(b.value(f"arith.remsi {whole}, {modulus} : i32"), "i32", element)

    return pointwise(b, [tensor], b.like(tensor.shape, element), body)


def small(b: Builder, tensor: Tensor) -> Tensor:
    return shrink(b, tensor, tensor.element) if tensor.is_float and tensor.bound > SMALL else tensor


def convert(b: Builder, tensor: Tensor, element: str) -> Tensor:
    if tensor.element == element:
        return tensor
    if element in EXACT and (not tensor.is_float or tensor.bound > EXACT[element]):
        return shrink(b, tensor, element)
    like = b.like(tensor.shape, element, tensor.bound)
    return pointwise(b, [tensor], like, lambda v: b.cast_scalar(v[0], tensor.element, element))


def operand(b: Builder, shape: Shape, element: str) -> Tensor:
    """Some tensor of this shape."""
    choices = [tensor for tensor in b.visible if tensor.shape == shape]
    if choices and b.chance(0.8):
        return convert(b, b.random.choice(choices), element)
    like = b.like(shape, element)
    if b.chance(0.2):
        return b.fill(like, b.any_scalar(element))
    if b.chance(0.25) and 0 < math.prod(shape) <= 300:
        return constant(b, like)
    return convert(b, b.argument(shape, "f32" if element == "bf16" else element), element)


def constant(b: Builder, like: Tensor) -> Tensor:
    def literal(shape: Shape) -> str:
        if shape:
            return f"[{commas([literal(shape[1:]) for _ in range(shape[0])])}]"
        if like.element == "i1":
            return b.random.choice(["true", "false"])
        return f"{b.random.randint(-SMALL, SMALL)}{'.0' * like.is_float}"

    like = replace(like, dynamic=(False,) * like.rank)
    values = literal(() if b.chance(0.3) else like.shape)
    return b.define(like, f"arith.constant dense<{values}> : {like.type}")


def change_element(b: Builder) -> Tensor:
    return convert(b, b.pick(), b.random.choice(ELEMENTS))


def binary(b: Builder) -> Tensor:
    """The second operand may be transposed and broadcast."""
    left = b.pick()
    axes = list(range(left.rank))
    if b.chance(0.4):
        axes = b.random.sample(axes, b.random.randint(0, left.rank))
    right = operand(b, tuple(left.shape[axis] for axis in axes), left.element)
    integer_ops = ["addi", "subi", "muli", "maxsi", "minui", "xori", "andi", "select"]
    float_ops = ["addf", "subf", "mulf", "maximumf", "minnumf", "select"]
    op = b.random.choice(float_ops if left.is_float else integer_ops)
    bound = left.bound * right.bound if op == "mulf" else left.bound + right.bound
    like = b.like(left.shape, left.element, bound if left.is_float else SMALL)
    if len(axes) == left.rank and axes == sorted(axes) and op != "select" and b.chance(0.3):
        like = replace(like, dynamic=left.dynamic)
        both = names([left, b.cast(right, left.dynamic)])
        return b.define(like, f"arith.{op} {both} : {like.type}")

    def body(values: list[str]) -> str:
        both = f"{values[0]}, {values[1]} : {left.element}"
        if op != "select":
            return b.value(f"arith.{op} {both}")
        test = b.value(f"arith.{'cmpf olt' if left.is_float else 'cmpi sge'}, {both}")
        return b.value(f"arith.select {test}, {both}")

    maps = [dims(left.rank), [f"d{axis}" for axis in axes], dims(left.rank)]
    loops = ["parallel"] * left.rank
    if b.chance(0.25):  # The left operand is the destination, and is read as such.
        init = replace(left, bound=like.bound)
        return generic(b, [right], init, maps[1:], loops, lambda values: body(values[::-1]))
    return generic(b, [left, right], b.empty(like), maps, loops, body)


def gather(b: Builder) -> Tensor:
    source = b.pick(range(1, 4))
    require(all(source.shape))
    like = b.like(b.shape(b.random.randint(1, 3)), source.element, source.bound)

    def body(_: list[str]) -> str:
        indices = []
        for extent in source.shape:
            position = b.value(f"linalg.index {b.random.randrange(like.rank)} : index")
            scaled = b.value(f"arith.muli {position}, {b.index(b.random.randint(1, 3))} : index")
            indices.append(b.value(f"arith.remui {scaled}, {b.index(extent)} : index"))
        return b.value(f"tensor.extract {source.name}[{commas(indices)}] : {source.type}")

    return pointwise(b, [], like, body)


def accumulator(b: Builder, shape: Shape, element: str, added: int) -> Tensor:
    """A destination that has room for `added` more."""
    like = b.like(shape, element, SMALL + added if element in EXACT else SMALL)
    if b.chance(0.6):
        return b.fill(like, b.scalar(element, b.random.choice([0, 0, 0, 1])))
    return replace(small(b, operand(b, shape, element)), bound=like.bound)


def reduce(b: Builder) -> Tensor:
    source = b.pick(range(1, 5))
    reduced = sorted(b.random.sample(range(source.rank), b.random.randint(1, source.rank)))
    kept = [axis for axis in range(source.rank) if axis not in reduced]
    kinds = ["addf", "addf", "maximumf"] if source.is_float else ["addi", "minsi", "xori", "muli"]
    op = b.random.choice(kinds)
    terms = math.prod(source.shape[axis] for axis in reduced)
    shape = tuple(source.shape[axis] for axis in kept)
    init = accumulator(b, shape, source.element, source.bound * terms)
    loops = ["reduction" if axis in reduced else "parallel" for axis in range(source.rank)]
    maps = [dims(source.rank), [f"d{axis}" for axis in kept]]
    return generic(
        b,
        [source],
        init,
        maps,
        loops,
        lambda v: b.value(f"arith.{op} {commas(v)} : {init.element}"),
    )


def named(b: Builder, op: str, left: Tensor, right: Tensor, shape: Shape, terms: int) -> Tensor:
    require(left.element != "i1" and math.prod(shape) * terms <= 8_000_000)
    wider = {"i8": "i32", "i16": "i64", "f16": "f32", "bf16": "f32"}
    element = wider.get(left.element, left.element) if b.chance(0.7) else left.element
    init = accumulator(b, shape, element, left.bound * right.bound * terms)
    ins = f"ins({names([left, right])} : {types([left, right])})"
    return b.define(init, f"linalg.{op} {ins} outs({init.name} : {init.type}) -> {init.type}")


def product(b: Builder) -> Tensor:
    left = small(b, b.pick(range(1, 4)))
    depth, columns = left.shape[-1], b.extent()
    right: Shape
    shape: Shape
    if left.rank == 3:
        op, right, shape = "batch_matmul", (left.shape[0], depth, columns), left.shape[:2]
    elif left.rank == 1:
        op, right, shape = "vecmat", (depth, columns), ()
    elif b.chance(0.2):
        return named(b, "matvec", left, operand(b, (depth,), left.element), left.shape[:1], depth)
    elif b.chance(0.3):
        maps = commas([f"affine_map<(m, n, k) -> ({axes})>" for axes in ["m, k", "n, k", "m, n"]])
        op, right, shape = f"matmul indexing_maps = [{maps}]", (columns, depth), left.shape[:1]
    else:
        op, right, shape = "matmul", (depth, columns), left.shape[:1]
    return named(b, op, left, operand(b, right, left.element), (*shape, columns), depth)


def window(b: Builder) -> Tensor:
    """A convolution or a pooling."""
    image = small(b, b.pick([4]))
    op = b.random.choice(
        [
            "conv_2d_nhwc_hwcf",
            "conv_2d_nchw_fchw",
            "depthwise_conv_2d_nhwc_hwc",
            "pooling_nhwc_max",
            "pooling_nchw_sum",
        ]
    )
    channels_first = "nchw" in op
    plane = image.shape[2:] if channels_first else image.shape[1:3]
    channels = image.shape[1 if channels_first else 3]
    require(all(plane))
    strides = [b.random.choice([1, 1, 2, 3]) for _ in plane]
    dilations = [b.random.choice([1, 1, 2]) for _ in plane]
    sizes, out = [], []
    for extent, stride, dilation in zip(plane, strides, dilations, strict=True):
        sizes.append(b.random.randint(1, min(4, (extent - 1) // dilation + 1)))
        out.append((extent - 1 - (sizes[-1] - 1) * dilation) // stride + 1)
    features = b.extent() if op.startswith("conv") else channels
    kernel = {
        "conv_2d_nhwc_hwcf": (*sizes, channels, features),
        "conv_2d_nchw_fchw": (features, channels, *sizes),
        "depthwise_conv_2d_nhwc_hwc": (*sizes, channels),
    }.get(op, tuple(sizes))
    shape = (image.shape[0], *((features, *out) if channels_first else (*out, features)))
    steps = f"strides = dense<{strides}> : tensor<2xi64>"
    op += f" {{{steps}, dilations = dense<{dilations}> : tensor<2xi64>}}"
    terms = math.prod(sizes) * max(channels, 1)
    return named(b, op, image, operand(b, kernel, image.element), shape, terms)


def transpose(b: Builder) -> Tensor:
    source = b.pick(range(2, 5))
    order = b.random.sample(range(source.rank), source.rank)
    like = replace(
        source,
        shape=tuple(source.shape[axis] for axis in order),
        dynamic=tuple(source.dynamic[axis] for axis in order),
    )
    operands = f"ins({source.name} : {source.type}) outs({b.empty(like).name} : {like.type})"
    return b.define(like, f"linalg.transpose {operands} permutation = {order}")


def broadcast(b: Builder) -> Tensor:
    source = b.pick(range(4))
    axis = b.random.randint(0, source.rank)
    like = b.like((*source.shape[:axis], b.extent(), *source.shape[axis:]), source.element)
    dynamic = (*source.dynamic[:axis], like.dynamic[axis], *source.dynamic[axis:])
    like = replace(like, dynamic=dynamic, bound=source.bound)
    operands = f"ins({source.name} : {source.type}) outs({b.empty(like).name} : {like.type})"
    return b.define(like, f"linalg.broadcast {operands} dimensions = [{axis}]")


OPS = [binary] * 5 + [reduce, product] * 2 + [change_element, gather, window, transpose, broadcast]
