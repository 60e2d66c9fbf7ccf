"""Compares each math op in a kernel with NumPy in a wider type, special values included."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from harness import Array, run, tensor_type

Reference = Callable[..., Array]

# Errors in units of the type's epsilon, relative to the result.
TOLERANCE = 8
# These go through exp, which magnifies the rounding of its argument by the result's logarithm.
THROUGH_EXP = {"exp2", "powf", "erfc"}


def through_python(function: Callable[[float], float]) -> Reference:
    return lambda x: np.array([function(float(value)) for value in x])


UNARY: dict[str, Reference] = {
    "acos": np.arccos,
    "acosh": np.arccosh,
    "asin": np.arcsin,
    "asinh": np.arcsinh,
    "atan": np.arctan,
    "atanh": np.arctanh,
    "absf": np.abs,
    "erf": through_python(math.erf),
    "erfc": through_python(math.erfc),
    "round": lambda x: np.copysign(np.floor(np.abs(x) + 0.5), x),
    "roundeven": np.rint,
    "rsqrt": lambda x: 1 / np.sqrt(x),
}
UNARY |= {
    name: getattr(np, name)
    for name in "cbrt ceil cos cosh exp exp2 expm1 floor log log10 log1p log2 sin sinh sqrt tan "
    "tanh trunc".split()
}
BINARY: dict[str, Reference] = {"atan2": np.arctan2, "copysign": np.copysign, "powf": np.power}


def operands(dtype: Any) -> tuple[Array, Array]:
    random = np.random.default_rng(1)
    special = [0.0, -0.0, 0.5, -0.5, 1, -1, 2, -2, 2.5, 3, -3, 8, np.inf, -np.inf, np.nan]
    pairs = np.array([(x, y) for x in special for y in special]).T

    def ordinary() -> Array:
        spread = np.exp(random.uniform(-25, 7, 1500)) * random.choice([-1, 1], 1500)
        return np.concatenate([spread, random.uniform(-1, 1, 500), random.uniform(-30, 30, 999)])

    x, y = (np.concatenate([row, ordinary()]).astype(dtype) for row in pairs)
    return x, y


def faults(name: str, actual: Array, inputs: tuple[Array, ...]) -> list[str]:
    limits = np.finfo(actual.dtype)
    exact = (UNARY | BINARY)[name](*(array.astype(np.longdouble) for array in inputs))
    size = np.abs(exact)
    if name in THROUGH_EXP:
        size = size * np.maximum(1, np.abs(np.log(size + limits.tiny)))
    if name == "erfc":  # Below 2 it is 1 - erf, which cancels a few bits.
        size = size * 4
    if name in {"sin", "cos", "tan"}:  # A GPU reduces a huge angle to 2^-62 of a turn.
        size = size + 2e-18 / (TOLERANCE * limits.eps) * (1 + exact**2)
    # A GPU may flush what is subnormal to zero.
    close = np.abs(actual - exact) <= TOLERANCE * limits.eps * size + limits.tiny
    rounded = exact.astype(actual.dtype)
    right = np.where(np.isfinite(rounded), close, actual == rounded)
    right |= np.isnan(actual) & np.isnan(exact)
    return [
        f"{actual.dtype} {name}{tuple(array[i] for array in inputs)} is {actual[i]}, not {exact[i]}"
        for i in np.flatnonzero(~right)[:3]
    ]


def check(dtype: Any) -> list[str]:
    inputs = operands(dtype)
    spelling = tensor_type(inputs[0])
    names = [*UNARY, *BINARY]
    body = "\n".join(
        f"%r{i} = math.{name} %a0{', %a1' if name in BINARY else ''} : {spelling}"
        for i, name in enumerate(names)
    )
    results = run([(spelling, array) for array in inputs], body, [spelling] * len(names))
    return [
        fault
        for name, actual in zip(names, results, strict=True)
        for fault in faults(name, actual, inputs if name in BINARY else inputs[:1])
    ]


def check_huge_angles(dtype: Any) -> list[str]:
    random = np.random.default_rng(1)
    exponents = random.uniform(10, np.finfo(dtype).maxexp - 1, 5000)
    x = (np.exp2(exponents) * random.choice([-1, 1], 5000)).astype(dtype)
    spelling, names = tensor_type(x), ["sin", "cos", "tan"]
    body = "\n".join(f"%r{i} = math.{name} %a0 : {spelling}" for i, name in enumerate(names))
    results = run([(spelling, x)], body, [spelling] * len(names))
    return [f for name, y in zip(names, results, strict=True) for f in faults(name, y, (x,))]


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        found = [fault for dtype in (np.float16, np.float32, np.float64) for fault in check(dtype)]
        found += check_huge_angles(np.float32) + check_huge_angles(np.float64)
    sys.exit("\n".join(found) or None)
