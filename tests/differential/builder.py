"""Writes one random function, and knows the run-time shape and range of each tensor in it.

Floats hold only small whole numbers, so sums are exact in any order and results must be equal.
"""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

Shape = tuple[int, ...]

# The largest whole number up to which each float type is exact.
EXACT = {"f16": 2**11, "bf16": 2**8, "f32": 2**24, "f64": 2**31 - 1}
ELEMENTS = ["f32"] * 6 + ["i32", "i32", "i64", "i64", "f64", "i8", "i16", "f16", "bf16", "i1"]
SMALL = 4
MOST_ELEMENTS = 120_000


class UnsuitableError(Exception):
    """This op does not fit the tensors at hand."""


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: Shape
    dynamic: tuple[bool, ...]
    element: str
    bound: int  # of the magnitude of a float element

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_float(self) -> bool:
        return self.element in EXACT

    @property
    def type(self) -> str:
        extents = ("?" if hide else n for n, hide in zip(self.shape, self.dynamic, strict=True))
        return f"tensor<{''.join(f'{n}x' for n in extents)}{self.element}>"


def commas(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def names(tensors: Sequence[Tensor]) -> str:
    return commas([tensor.name for tensor in tensors])


def types(tensors: Sequence[Tensor]) -> str:
    return commas([tensor.type for tensor in tensors])


def require(condition: object) -> None:
    if not condition:
        raise UnsuitableError


class Builder:
    def __init__(self, name: str, seed: int) -> None:
        self.name = name
        self.random = random.Random(seed)
        self.is_large = self.random.random() < 0.25
        self.dynamism = self.random.choice([0, 0, 0.2, 0.6])
        self.lines: list[str] = []
        self.callees: list[str] = []
        self.arguments: list[Tensor] = []
        self.visible: list[Tensor] = []
        self.count = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def extent(self) -> int:
        if self.is_large and self.chance(0.6):
            return self.random.choice([15, 16, 17, 31, 32, 33, 48, 64, 67, 100, 129, 257])
        return 0 if self.chance(0.01) else self.random.choice([1, 1, 2, 3, 3, 4, 5, 7, 8, 9])

    def shape(self, rank: int) -> Shape:
        shape = [self.extent() for _ in range(rank)]
        while math.prod(shape) > MOST_ELEMENTS:
            shape[self.random.randrange(rank)] = self.random.randint(1, 5)
        return tuple(shape)

    def mask(self, shape: Shape) -> tuple[bool, ...]:
        """Upstream rejects slices of a static extent of 0, so such an extent is always hidden."""
        return tuple(self.chance(self.dynamism) or extent == 0 for extent in shape)

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def value(self, text: str) -> str:
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        return name

    def like(self, shape: Shape, element: str, bound: int = SMALL) -> Tensor:
        """A type for a new tensor, with no name yet."""
        require(math.prod(shape) <= MOST_ELEMENTS)
        require(bound <= EXACT.get(element, bound))
        return Tensor("", shape, self.mask(shape), element, bound)

    def define(self, like: Tensor, text: str) -> Tensor:
        return replace(like, name=self.value(text))

    def index(self, number: int, hidden: bool = False) -> str:
        """`%zero` is an argument, so the compiler cannot know a hidden number."""
        constant = self.value(f"arith.constant {number} : index")
        return self.value(f"arith.addi %zero, {constant} : index") if hidden else constant

    def mixed(self, numbers: Sequence[int], hidden: Sequence[bool]) -> str:
        pairs = zip(numbers, hidden, strict=True)
        return commas([self.index(n, self.chance(0.8)) if hide else n for n, hide in pairs])

    def scalar(self, element: str, number: int) -> str:
        if element == "i1":
            return self.value(f"arith.constant {number % 2} : i1")
        if self.chance(0.3):
            whole = "i32" if element in EXACT else element
            hidden = self.value(f"arith.index_cast {self.index(number, True)} : index to {whole}")
            return self.cast_scalar(hidden, whole, element)
        return self.value(f"arith.constant {number}{'.0' * (element in EXACT)} : {element}")

    def any_scalar(self, element: str) -> str:
        if element == "i64" and self.chance(0.5):
            return self.scalar(element, self.random.getrandbits(62))
        return self.scalar(element, self.random.randint(-SMALL, SMALL))

    def cast_scalar(self, name: str, source: str, target: str) -> str:
        """Converts a number that the target can hold, or truncates an integer."""
        if source == target:
            return name
        if source in EXACT and target != "i32":
            return self.cast_scalar(self.cast_scalar(name, source, "i32"), "i32", target)
        if source in EXACT:
            op = "fptosi"
        elif target in EXACT:
            op = "uitofp" if source == "i1" else "sitofp"
        elif int(source[1:]) > int(target[1:]):
            op = "trunci"
        else:
            op = "extui" if source == "i1" else "extsi"
        return self.value(f"arith.{op} {name} : {source} to {target}")

    def dynamic_extents(self, like: Tensor) -> str:
        pairs = zip(like.shape, like.dynamic, strict=True)
        return commas([self.index(n, hidden=True) for n, hide in pairs if hide])

    def empty(self, like: Tensor) -> Tensor:
        return self.define(like, f"tensor.empty({self.dynamic_extents(like)}) : {like.type}")

    def fill(self, like: Tensor, scalar: str) -> Tensor:
        empty = self.empty(like)
        operands = f"ins({scalar} : {like.element}) outs({empty.name} : {like.type})"
        return self.define(like, f"linalg.fill {operands} -> {like.type}")

    def argument(self, shape: Shape, element: str) -> Tensor:
        argument = replace(self.like(shape, element), name=self.fresh())
        self.arguments.append(argument)
        return argument

    def cast(self, tensor: Tensor, dynamic: tuple[bool, ...]) -> Tensor:
        if dynamic == tensor.dynamic:
            return tensor
        like = replace(tensor, dynamic=dynamic)
        return self.define(like, f"tensor.cast {tensor.name} : {tensor.type} to {like.type}")

    def pick(self, ranks: Sequence[int] = range(5)) -> Tensor:
        """A tensor of one of these ranks, most likely a recent one."""
        choices = [tensor for tensor in self.visible if tensor.rank in ranks]
        if choices and self.chance(0.9):
            return choices[-1] if self.chance(0.5) else self.random.choice(choices)
        rank = self.random.choice(ranks)
        # NumPy has no bf16, so it is never an argument.
        element = self.random.choice([name for name in ELEMENTS if name != "bf16"])
        tensor = self.argument(self.shape(rank), element)
        self.visible.insert(0, tensor)
        return tensor

    @contextmanager
    def scope(self, *arguments: Tensor) -> Iterator[None]:
        outer = self.visible
        self.visible = [*outer, *arguments]
        try:
            yield
        finally:
            self.visible = outer
