"""Compares sums of products with NumPy, at sizes that no tile divides, static and dynamic."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from harness import Array, element_type, run, tensor_type


@dataclass
class Case:
    """Each operand lists its indices, such as "c 2*y+i". The last one is the result."""

    operands: list[str]
    extents: dict[str, int]
    dtype: Any = np.float32


MATMUL = ["m k", "k n", "m n"]
CASES = [
    Case(MATMUL, dict(m=67, n=131, k=37)),
    Case(MATMUL, dict(m=64, n=128, k=32)),
    Case(MATMUL, dict(m=1, n=300, k=259)),
    Case(MATMUL, dict(m=9, n=3, k=1)),
    Case(MATMUL, dict(m=20, n=20, k=0)),
    Case(MATMUL, dict(m=0, n=20, k=20)),
    Case(MATMUL, dict(m=33, n=70, k=21), np.float64),
    Case(MATMUL, dict(m=33, n=70, k=21), np.float16),
    Case(MATMUL, dict(m=33, n=70, k=21), np.int8),
    Case(MATMUL, dict(m=33, n=70, k=21), np.int64),
    Case(["m k", "n k", "m n"], dict(m=35, n=66, k=300)),
    Case(["b k m", "b k n", "b n m"], dict(b=3, m=17, n=40, k=19)),
    Case(["b m k", "b k n", "b m n"], dict(b=65, m=125, n=250, k=11)),
    Case(["m k", "k", "m"], dict(m=21, k=2500)),
    Case(["c y+i x+j", "f c i j", "f y x"], dict(f=19, y=9, x=21, c=5, i=3, j=3)),
    Case(["c 2*y+i 2*x+j", "f c i j", "f y x"], dict(f=10, y=7, x=37, c=3, i=3, j=2)),
    Case(["y+i x+2*j c", "i j c f", "y x f"], dict(y=6, x=11, f=35, i=2, j=3, c=7)),
    Case(["y+i x+j c", "i j c", "y x c"], dict(y=5, x=9, c=37, i=3, j=3)),
    Case(["m k", "m"], dict(m=5, k=1153)),
    Case(["k n", "n"], dict(n=45, k=700), np.int32),
    Case(["i j", ""], dict(i=301, j=257)),
    Case(["i m j", "m"], dict(m=7, i=23, j=29), np.int16),
    Case(["m n", "n m"], dict(m=259, n=131)),
    Case(["m n", "n m"], dict(m=1031, n=523)),
]


def positions(case: Case, operand: str) -> tuple[Array, ...]:
    """For each index of the operand, its value at every point of the iteration space."""
    grid = np.indices(tuple(case.extents.values()), sparse=True)
    loops = dict(zip(case.extents, grid, strict=True))

    def term(text: str) -> Array:
        factor, _, loop = text.rpartition("*")
        value: Array = int(factor or 1) * loops[loop]
        return value

    return tuple(np.asarray(sum(map(term, index.split("+")))) for index in operand.split())


def random_operands(case: Case) -> list[Array]:
    # Small whole numbers, whose sums are exact in any order.
    random = np.random.default_rng(2)
    shapes = [[index.max(initial=-1) + 1 for index in positions(case, o)] for o in case.operands]
    return [np.asarray(random.integers(-3, 4, shape)).astype(case.dtype) for shape in shapes]


def expected(case: Case, operands: list[Array]) -> Array:
    product = np.ones(tuple(case.extents.values()), case.dtype)
    for array, indices in zip(operands[:-1], case.operands[:-1], strict=True):
        product = product * array[positions(case, indices)]
    spec = f"{''.join(case.extents)}->{case.operands[-1].replace(' ', '')}"
    return np.asarray(operands[-1] + np.einsum(spec, product))


def generic(case: Case, result: str, names: list[str], types: list[str], element: str) -> str:
    loops = ", ".join(case.extents)
    maps = ", ".join(f"affine_map<({loops}) -> ({', '.join(o.split())})>" for o in case.operands)
    kinds = ", ".join(
        '"parallel"' if loop in case.operands[-1] else '"reduction"' for loop in case.extents
    )
    suffix = f"{element[0]} {{}}, {{}} : {element}"
    parameters = ", ".join(f"%x{i}: {element}" for i in range(len(names)))
    product = "%p = arith.mul" + suffix.format("%x0", "%x1") if len(names) == 3 else ""
    total = "arith.add" + suffix.format(f"%x{len(names) - 1}", "%p" if product else "%x0")
    return f"""{result} = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
        ins({", ".join(names[:-1])} : {", ".join(types[:-1])}) outs({names[-1]} : {types[-1]}) {{
        ^bb0({parameters}):
          {product}
          %sum = {total}
          linalg.yield %sum : {element}
        }} -> {types[-1]}\n"""


def check(dynamic: bool) -> list[str]:
    arguments: list[tuple[str, Array]] = []
    body, result_types, answers = "", [], []
    for number, case in enumerate(CASES):
        operands = random_operands(case)
        types = [tensor_type(array, dynamic) for array in operands]
        names = [f"%a{len(arguments) + i}" for i in range(len(operands))]
        body += generic(case, f"%r{number}", names, types, element_type(operands[0]))
        arguments += zip(types, operands, strict=True)
        result_types.append(types[-1])
        answers.append(expected(case, operands))
    results = run(arguments, body, result_types)
    return [
        f"wrong with {'dynamic' if dynamic else 'static'} shapes: {case}"
        for case, actual, answer in zip(CASES, results, answers, strict=True)
        if not np.array_equal(actual, answer)
    ]


if __name__ == "__main__":
    sys.exit("\n".join(check(dynamic=False) + check(dynamic=True)) or None)
