"""Ops that only move elements: slices, reshapes, pads, concats and single elements."""

import math
from dataclasses import replace

from builder import SMALL, Builder, Shape, Tensor, commas, names, require, types
from elements import operand


def choose_window(b: Builder, base: Tensor) -> tuple[str, Tensor]:
    """The three lists of a slice of `base`, and the slice's type, which may drop a unit axis."""
    contiguous_from = b.random.randint(0, base.rank - 1) if b.chance(0.5) else None
    offsets, sizes, strides, is_whole = [], [], [], []
    for axis, extent in enumerate(base.shape):
        whole = extent == 0 or (
            b.chance(0.3) if contiguous_from is None else axis > contiguous_from
        )
        stride = 1 if whole or contiguous_from is not None else b.random.choice([1, 1, 2, 3])
        offset = 0 if whole else b.random.randrange(extent)
        size = extent if whole else b.random.randint(1, (extent - 1 - offset) // stride + 1)
        if contiguous_from is not None and axis < contiguous_from:
            size = min(size, 1)
        offsets.append(offset)
        sizes.append(size)
        strides.append(stride)
        is_whole.append(whole)

    def mask() -> list[bool]:
        return [not whole and b.chance(b.dynamism) for whole in is_whole]

    hidden = [hide or size == 0 for hide, size in zip(mask(), sizes, strict=True)]
    lists = [b.mixed(offsets, mask()), b.mixed(sizes, hidden), b.mixed(strides, mask())]
    units = [axis for axis, size in enumerate(sizes) if size == 1 and not hidden[axis]]
    # Upstream's bufferization crashes if it must guess which of several was dropped.
    if len(units) == 1 and b.chance(0.6):
        del sizes[units[0]], hidden[units[0]]
    like = replace(base, shape=tuple(sizes), dynamic=tuple(hidden))
    return "".join(f"[{text}]" for text in lists), like


def extract_slice(b: Builder) -> Tensor:
    base = b.pick(range(1, 5))
    where, like = choose_window(b, base)
    return b.define(like, f"tensor.extract_slice {base.name}{where} : {base.type} to {like.type}")


def insert_slice(b: Builder) -> Tensor:
    base = b.pick(range(1, 5))
    where, like = choose_window(b, base)
    part = b.cast(operand(b, like.shape, base.element), like.dynamic)
    return b.define(
        replace(base, bound=max(base.bound, part.bound)),
        f"tensor.insert_slice {part.name} into {base.name}{where} : {part.type} into {base.type}",
    )


def groups_around(rank: int, axis: int) -> list[list[int]]:
    """The reassociation that joins `axis` and the next one, of `rank` axes."""
    return [[n, n + 1] if n == axis else [n] for n in range(rank) if n != axis + 1]


def collapse(b: Builder) -> Tensor:
    source = b.pick(range(2, 5))
    groups = groups_around(source.rank, b.random.randrange(source.rank - 1))
    like = replace(
        source,
        shape=tuple(math.prod(source.shape[n] for n in group) for group in groups),
        dynamic=tuple(any(source.dynamic[n] for n in group) for group in groups),
    )
    return b.define(
        like, f"tensor.collapse_shape {source.name} {groups} : {source.type} into {like.type}"
    )


def factors(b: Builder, number: int) -> Shape:
    require(number)
    first = b.random.choice([n for n in range(1, min(number, 64) + 1) if number % n == 0])
    return (first, number // first) if b.chance(0.5) else (number // first, first)


def expand(b: Builder) -> Tensor:
    source = b.pick(range(1, 4))
    axis = b.random.randrange(source.rank)
    hidden = (False, False)
    if source.dynamic[axis]:
        hidden = b.random.choice([(True, False), (False, True), (True, True)])
    like = replace(
        source,
        shape=(*source.shape[:axis], *factors(b, source.shape[axis]), *source.shape[axis + 1 :]),
        dynamic=(*source.dynamic[:axis], *hidden, *source.dynamic[axis + 1 :]),
    )
    shape = f"{groups_around(like.rank, axis)} output_shape [{b.mixed(like.shape, like.dynamic)}]"
    return b.define(
        like, f"tensor.expand_shape {source.name} {shape} : {source.type} into {like.type}"
    )


def reshape(b: Builder) -> Tensor:
    source = b.pick()
    like = b.like(factors(b, math.prod(source.shape)), source.element, source.bound)
    extents = commas([b.index(n, hide) for n, hide in zip(like.shape, like.dynamic, strict=True)])
    shape = b.value(f"tensor.from_elements {extents} : tensor<2xindex>")
    signature = f"({source.type}, tensor<2xindex>) -> {like.type}"
    return b.define(like, f"tensor.reshape {source.name}({shape}) : {signature}")


def cast(b: Builder) -> Tensor:
    source = b.pick()
    return b.cast(source, b.mask(source.shape))


def pad_by(b: Builder, source: Tensor, low: str, high: str, like: Tensor) -> Tensor:
    value = b.any_scalar(source.element)
    indices = commas([f"{b.fresh()}: index" for _ in source.shape])
    body = f"{{\n^bb0({indices}):\ntensor.yield {value} : {source.element}\n}}"
    return b.define(
        replace(like, bound=max(source.bound, SMALL)),
        f"tensor.pad {source.name} low[{low}] high[{high}] {body} : {source.type} to {like.type}",
    )


def pad(b: Builder) -> Tensor:
    source = b.pick(range(1, 5))
    low, high = ([b.random.choice([0, 0, 1, 2, 3]) for _ in source.shape] for _ in range(2))
    like = b.like(tuple(map(sum, zip(source.shape, low, high, strict=True))), source.element)
    amounts = b.mixed(low, like.dynamic), b.mixed(high, like.dynamic)
    dynamic = tuple(map(any, zip(source.dynamic, like.dynamic, strict=True)))
    return pad_by(b, source, *amounts, replace(like, dynamic=dynamic))


def concat(b: Builder) -> Tensor:
    first = b.pick(range(1, 5))
    axis = b.random.randrange(first.rank)

    def with_extent(extent: int) -> Shape:
        return (*first.shape[:axis], extent, *first.shape[axis + 1 :])

    parts = [first]
    for _ in range(b.random.randint(1, 2)):
        extent = first.shape[axis] if b.chance(0.5) else b.extent()
        parts.append(operand(b, with_extent(extent), first.element))
    shape = with_extent(sum(part.shape[axis] for part in parts))
    like = b.like(shape, first.element, max(part.bound for part in parts))
    return b.define(
        like, f"tensor.concat dim({axis}) {names(parts)} : ({types(parts)}) -> {like.type}"
    )


def position(b: Builder, tensor: Tensor) -> str:
    require(all(tensor.shape))
    indices = [b.index(b.random.randrange(n), b.chance(0.5)) for n in tensor.shape]
    return f"{tensor.name}[{commas(indices)}] : {tensor.type}"


def move_element(b: Builder) -> Tensor:
    target = b.pick()
    source = operand(b, target.shape, target.element)
    element = b.value(f"tensor.extract {position(b, source)}")
    like = replace(target, bound=max(source.bound, target.bound))
    if b.chance(0.3):
        return b.fill(like, element)
    return b.define(like, f"tensor.insert {element} into {position(b, target)}")


OPS = [extract_slice, insert_slice] * 3 + [collapse, expand, reshape, cast, pad, concat]
OPS += [move_element]
