"""The models of models.py as PyTorch runs them, on arguments that both sides can make alike."""

import importlib
import math
from typing import Any, cast

from models import Function, Model, Shape, Tensor

# A hash of each element's position. PyTorch and MLIR both wrap around at 64 bits.
MULTIPLIERS = (2654435761, 2246822519)


def scale_of(shape: Shape) -> float:
    """Keeps the values of a deep network from overflowing or vanishing."""
    return 1 / math.sqrt(math.prod(shape[1:])) if len(shape) > 1 else 0.1


def initializer(number: int, argument: Tensor) -> str:
    rank = len(argument.shape)
    dimensions = ", ".join(f"d{axis}" for axis in range(rank))
    lines = [f"%h0 = arith.constant {number} : i64"]

    def step(op: str, constant: int | str) -> None:
        last = f"%h{len(lines) - 1}"
        operand = f"%c{len(lines)}"
        lines.append(
            f"{operand} = {constant if isinstance(constant, str) else f'arith.constant {constant} : i64'}\n"
            f"%h{len(lines)} = arith.{op} {last}, {operand} : i64"
        )

    indices = [f"%i{axis} = linalg.index {axis} : index" for axis in range(rank)]
    for axis, extent in enumerate(argument.shape):
        step("muli", extent)
        step("addi", f"arith.index_cast %i{axis} : index to i64")
    for multiplier in MULTIPLIERS:
        step("muli", multiplier)
        step("andi", 0xFFFFFFFF)
        step("shrui", 7)
    step("andi", 0xFFFF)
    step("subi", 0x8000)
    body = "\n".join(indices + lines)
    return f"""
util.global private mutable @g{number} : {argument.type}
util.initializer {{
  %empty = tensor.empty() : {argument.type}
  %values = linalg.generic {{indexing_maps = [affine_map<({dimensions}) -> ({dimensions})>],
      iterator_types = [{", ".join(['"parallel"'] * rank)}]}} outs(%empty : {argument.type}) {{
  ^bb0(%unused: f32):
    {body}
    %float = arith.sitofp %h{len(lines) - 1} : i64 to f32
    %scale = arith.constant {scale_of(argument.shape) / 0x8000:.9e} : f32
    %value = arith.mulf %float, %scale : f32
    linalg.yield %value : f32
  }} -> {argument.type}
  util.global.store %values, @g{number} : {argument.type}
  util.return
}}
"""


def resident_module(model: Model) -> str:
    """The model with its arguments in mutable globals, so that a call uploads nothing."""
    function = Function()
    result = model(function)
    arguments, function.arguments = function.arguments, []
    function.lines[:0] = [
        f"{x.name} = util.global.load @g{number} : {x.type}" for number, x in enumerate(arguments)
    ]
    return "".join(map(initializer, range(len(arguments)), arguments)) + function.text(result)


class TorchModel:
    """Stands in for `Function`, and runs each op at once on the card."""

    def __init__(self, model: Model) -> None:
        self.torch: Any = importlib.import_module("torch")
        self.torch.backends.cuda.matmul.allow_tf32 = False
        self.torch.backends.cudnn.allow_tf32 = False
        self.torch.backends.cudnn.benchmark = True
        self.model = model
        self.arguments: list[Any] = []
        self.taken = 0
        self.add, self.multiply = self.torch.add, self.torch.mul
        self.tanh, self.relu, self.matmul = self.torch.tanh, self.torch.relu, self.torch.matmul

    def __call__(self) -> Any:
        self.taken = 0
        result = self.model(cast(Function, self))
        self.torch.cuda.synchronize()
        return result

    def argument(self, *shape: int) -> Any:
        if self.taken == len(self.arguments):
            count = math.prod(shape)
            bits = self.torch.arange(count, device="cuda") + self.taken * count
            for multiplier in MULTIPLIERS:
                bits = (bits * multiplier & 0xFFFFFFFF) >> 7
            values = ((bits & 0xFFFF) - 0x8000).float() * (scale_of(shape) / 0x8000)
            self.arguments.append(values.reshape(shape))
        self.taken += 1
        return self.arguments[self.taken - 1]

    def transpose(self, x: Any) -> Any:
        return x.T.contiguous()

    def sum_from(self, x: Any, axis: int) -> Any:
        return x.sum(list(range(axis, x.dim())))

    def softmax(self, x: Any) -> Any:
        return x.softmax(-1)

    def dense(self, x: Any, width: int) -> Any:
        weights = self.argument(x.shape[1], width)
        return self.torch.addmm(self.argument(width), x, weights)

    def convolve(self, x: Any, filters: int, size: int, stride: int = 1) -> Any:
        weights = self.argument(filters, x.shape[1], size, size)
        return self.torch.conv2d(x, weights, self.argument(filters), stride, size // 2)

    def max_pool(self, x: Any) -> Any:
        return self.torch.nn.functional.max_pool2d(x, 3, 2, 1)
