"""Compares kernels that go through each row several times with NumPy, at awkward sizes."""

import sys
from collections.abc import Callable

import numpy as np
from harness import Array, run, tensor_type

# Around each limit of fusion, of a team's size and of a share that needs no loop.
SHAPES = [(3, 63), (37, 64), (9, 1000), (2, 5, 130), (3, 1, 4099), (2, 16385), (4200, 70), (0, 80)]


def generic(name: str, rank: int, inputs: dict[str, str], result: str, body: str) -> str:
    """Each operand is of kind "all" or "row". The body takes %x0, %x1, ... and %old."""
    loops = [f"d{axis}" for axis in range(rank)]
    maps = ", ".join(
        f"affine_map<({', '.join(loops)}) -> ({', '.join(loops if kind == 'all' else loops[:-1])})>"
        for kind in [*inputs.values(), result]
    )
    kinds = ['"parallel"'] * (rank - 1) + ['"parallel"' if result == "all" else '"reduction"']
    return f"""{name} = linalg.generic {{indexing_maps = [{maps}],
        iterator_types = [{", ".join(kinds)}]}}
        ins({", ".join(inputs)} : {", ".join(kind.upper() for kind in inputs.values())})
        outs({"%X" if result == "all" else "%N_zeros"} : {result.upper()}) {{
        ^bb0({"".join(f"%x{i}: f32, " for i in range(len(inputs)))}%old: f32):
          {body}
          linalg.yield %new : f32
        }} -> {result.upper()}\n"""


def softmax(rank: int) -> str:
    return f"%R = linalg.softmax dimension({rank - 1}) ins(%X : ALL) outs(%X : ALL) -> ALL\n"


def normalize(rank: int) -> str:
    """Takes each row's sum from it, and divides the rest by its length as a vector."""
    square = "%square = arith.mulf %x0, %x0 : f32\n%new = arith.addf %old, %square : f32"
    return (
        "%N_zeros = linalg.fill ins(%zero : f32) outs(%Z : ROW) -> ROW\n"
        + generic("%N_sum", rank, {"%X": "all"}, "row", "%new = arith.addf %old, %x0 : f32")
        + generic(
            "%N_rest",
            rank,
            {"%X": "all", "%N_sum": "row"},
            "all",
            "%new = arith.subf %x0, %x1 : f32",
        )
        + generic("%N_squares", rank, {"%N_rest": "all"}, "row", square)
        + "%N_length = math.sqrt %N_squares : ROW\n"
        + generic(
            "%R",
            rank,
            {"%N_rest": "all", "%N_length": "row"},
            "all",
            "%new = arith.divf %x0, %x1 : f32",
        )
    )


def exact_softmax(x: Array) -> Array:
    return np.asarray(np.exp(x) / np.exp(x).sum(-1, keepdims=True))


def exact_normalize(x: Array) -> Array:
    rest = x - x.sum(-1, keepdims=True)
    return np.asarray(rest / np.linalg.norm(rest, axis=-1, keepdims=True))


def check(write: Callable[[int], str], exact: Callable[[Array], Array], dynamic: bool) -> list[str]:
    random = np.random.default_rng(3)
    inputs = [random.integers(-8, 9, shape).astype(np.float32) / 4 for shape in SHAPES]
    arguments: list[tuple[str, Array]] = []
    body = "%zero = arith.constant 0.0 : f32\n"
    for number, x in enumerate(inputs):
        types = [tensor_type(array) for array in (x, x[..., 0])]
        if dynamic:
            types = [spelling.replace(f"<{len(x)}x", "<?x") for spelling in types]
        names = {"%X": f"%a{2 * number}", "%Z": f"%a{2 * number + 1}", "%R": f"%r{number}"}
        text = write(x.ndim)
        for old, new in {**names, "%N_": f"%n{number}", "ALL": types[0], "ROW": types[1]}.items():
            text = text.replace(old, new)
        body += text
        arguments += zip(types, (x, x[..., 0]), strict=True)
    results = run(arguments, body, [spelling for spelling, _ in arguments[::2]])
    return [
        f"{write.__name__} is wrong for {x.shape}, with {'dynamic' if dynamic else 'static'} rows"
        for x, actual in zip(inputs, results, strict=True)
        if not np.allclose(actual, exact(x.astype(np.float64)), rtol=1e-4, atol=1e-7)
    ]


if __name__ == "__main__":
    kernels = [(softmax, exact_softmax), (normalize, exact_normalize)]
    faults = [check(*kernel, dynamic) for kernel in kernels for dynamic in (False, True)]
    sys.exit("\n".join(sum(faults, [])) or None)
