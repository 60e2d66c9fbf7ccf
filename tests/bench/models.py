"""The modules that the benchmarks time. Weights are arguments, so that no compiler can fold them."""

from collections.abc import Callable
from dataclasses import dataclass, field

Shape = tuple[int, ...]


def spell(shape: Shape) -> str:
    return "".join(f"{extent}x" for extent in shape) + "f32"


@dataclass
class Tensor:
    name: str
    shape: Shape

    @property
    def type(self) -> str:
        return f"tensor<{spell(self.shape)}>"


@dataclass
class Function:
    arguments: list[Tensor] = field(default_factory=list)
    lines: list[str] = field(default_factory=lambda: ["%zero = arith.constant 0.0 : f32"])

    def argument(self, *shape: int) -> Tensor:
        self.arguments.append(Tensor(f"%a{len(self.arguments)}", shape))
        return self.arguments[-1]

    def op(self, shape: Shape, text: str) -> Tensor:
        """`text` has TYPE where the result's type goes."""
        result = Tensor(f"%v{len(self.lines)}", shape)
        self.lines.append(f"{result.name} = {text.replace('TYPE', result.type)}")
        return result

    def empty(self, shape: Shape) -> Tensor:
        return self.op(shape, "tensor.empty() : TYPE")

    def linalg(self, name: str, inputs: list[Tensor], init: Tensor, end: str = "-> TYPE") -> Tensor:
        ins = f"{', '.join(x.name for x in inputs)} : {', '.join(x.type for x in inputs)}"
        return self.op(init.shape, f"linalg.{name} ins({ins}) outs({init.name} : TYPE) {end}")

    def zeros(self, *shape: int) -> Tensor:
        empty = self.empty(shape)
        return self.op(shape, f"linalg.fill ins(%zero : f32) outs({empty.name} : TYPE) -> TYPE")

    def elementwise(self, name: str, *operands: Tensor) -> Tensor:
        return self.op(operands[0].shape, f"{name} {', '.join(x.name for x in operands)} : TYPE")

    def add(self, x: Tensor, y: Tensor) -> Tensor:
        return self.elementwise("arith.addf", x, y)

    def multiply(self, x: Tensor, y: Tensor) -> Tensor:
        return self.elementwise("arith.mulf", x, y)

    def tanh(self, x: Tensor) -> Tensor:
        return self.elementwise("math.tanh", x)

    def transpose(self, x: Tensor) -> Tensor:
        return self.linalg("transpose", [x], self.empty(x.shape[::-1]), "permutation = [1, 0]")

    def sum_from(self, x: Tensor, axis: int) -> Tensor:
        axes = f"dimensions = {list(range(axis, len(x.shape)))}"
        return self.linalg("reduce {arith.addf}", [x], self.zeros(*x.shape[:axis]), axes)

    def relu(self, x: Tensor) -> Tensor:
        return self.elementwise("arith.maximumf", x, self.zeros(*x.shape))

    def add_bias(self, x: Tensor) -> Tensor:
        others = [axis for axis in range(len(x.shape)) if axis != 1]
        bias = self.argument(x.shape[1])
        wide = self.linalg("broadcast", [bias], self.empty(x.shape), f"dimensions = {others}")
        return self.add(x, wide)

    def matmul(self, x: Tensor, y: Tensor) -> Tensor:
        name = "matmul" if len(x.shape) == 2 else "batch_matmul"
        return self.linalg(name, [x, y], self.zeros(*x.shape[:-1], y.shape[-1]))

    def dense(self, x: Tensor, width: int) -> Tensor:
        return self.add_bias(self.matmul(x, self.argument(x.shape[1], width)))

    def softmax(self, x: Tensor) -> Tensor:
        return self.linalg(f"softmax dimension({len(x.shape) - 1})", [x], self.empty(x.shape))

    def window(self, name: str, x: Tensor, kernel: Tensor, channels: int, stride: int) -> Tensor:
        margin, side = kernel.shape[-1] // 2, x.shape[-1]
        if margin:
            amounts = f"[0, 0, {margin}, {margin}]"
            x = self.op(
                (*x.shape[:2], side + 2 * margin, side + 2 * margin),
                f"tensor.pad {x.name} low{amounts} high{amounts} {{ "
                "^bb0(%n: index, %c: index, %y: index, %x: index): tensor.yield %zero : f32 "
                f"}} : {x.type} to TYPE",
            )
        steps = (
            f"{{dilations = dense<1> : vector<2xi64>, strides = dense<{stride}> : vector<2xi64>}}"
        )
        init = self.zeros(x.shape[0], channels, side // stride, side // stride)
        return self.linalg(f"{name} {steps}", [x, kernel], init)

    def convolve(self, x: Tensor, filters: int, size: int, stride: int = 1) -> Tensor:
        weights = self.argument(filters, x.shape[1], size, size)
        return self.add_bias(self.window("conv_2d_nchw_fchw", x, weights, filters, stride))

    def max_pool(self, x: Tensor) -> Tensor:
        return self.window("pooling_nchw_max", x, self.empty((3, 3)), x.shape[1], 2)

    def text(self, result: Tensor) -> str:
        parameters = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        body = "\n".join([*self.lines, f"return {result.name} : {result.type}"])
        return f"func.func @main({parameters}) -> {result.type} {{\n{body}\n}}\n"


def matmul(f: Function, side: int) -> Tensor:
    return f.matmul(f.argument(side, side), f.argument(side, side))


def chain(f: Function, side: int = 1024) -> Tensor:
    x, y = f.argument(side, side), f.argument(side, side)
    return f.relu(f.add(f.tanh(f.multiply(x, y)), x))


def mlp(f: Function, batch: int = 64) -> Tensor:
    x = f.argument(batch, 784)
    for width in (1024, 1024, 10):
        x = f.relu(f.dense(x, width))
    return x


def attention(f: Function, heads: int = 12) -> Tensor:
    scores = f.matmul(f.argument(heads, 512, 64), f.argument(heads, 64, 512))
    return f.matmul(f.softmax(scores), f.argument(heads, 512, 64))


def resnet50(f: Function, batch: int = 1) -> Tensor:
    """With each batch norm folded into a bias, as for inference."""
    x = f.max_pool(f.relu(f.convolve(f.argument(batch, 3, 224, 224), 64, 7, 2)))
    for width, blocks in ((64, 3), (128, 4), (256, 6), (512, 3)):
        for block in range(blocks):
            stride = 2 if block == 0 and width > 64 else 1
            narrow = f.relu(f.convolve(f.relu(f.convolve(x, width, 1)), width, 3, stride))
            shortcut = f.convolve(x, 4 * width, 1, stride) if block == 0 else x
            x = f.relu(f.add(f.convolve(narrow, 4 * width, 1), shortcut))
    return f.dense(f.sum_from(x, 2), 1000)


Model = Callable[[Function], Tensor]

MODELS: dict[str, Model] = {
    "matmul 128": lambda f: matmul(f, 128),
    "matmul 1024": lambda f: matmul(f, 1024),
    "convolution": lambda f: f.convolve(f.argument(1, 64, 56, 56), 64, 3),
    "softmax": lambda f: f.softmax(f.argument(1024, 1024)),
    "elementwise chain": chain,
    "transpose": lambda f: f.transpose(f.argument(1024, 1024)),
    "MLP": mlp,
    "attention": attention,
    "ResNet-50": resnet50,
}
