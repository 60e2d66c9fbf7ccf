"""Control flow, and whole programs made of all the random ops."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import elements
import movement
from builder import SMALL, Builder, Tensor, UnsuitableError, commas, names, require, types
from elements import convert, operand, small


def step(b: Builder, ops: Sequence[Callable[[Builder], Tensor]]) -> None:
    """Adds one op, and takes back each attempt that does not fit."""
    while True:
        lines, arguments, visible = len(b.lines), len(b.arguments), list(b.visible)
        callees = len(b.callees)
        try:
            tensor = b.random.choice(ops)(b)
        except UnsuitableError:
            del b.lines[lines:], b.arguments[arguments:], b.callees[callees:]
            b.visible = visible
        else:
            b.visible.append(tensor)
            return


def body(b: Builder, arguments: Sequence[Tensor], results: Sequence[Tensor]) -> list[Tensor]:
    """A few ops in a scope of their own, which end in small tensors of the types of `results`."""
    with b.scope(*arguments):
        for _ in range(b.random.randint(0, 3)):
            step(b, ALL_OPS if b.chance(0.3) else PLAIN_OPS)
        made = [small(b, operand(b, like.shape, like.element)) for like in results]
        return [b.cast(tensor, like.dynamic) for tensor, like in zip(made, results, strict=True)]


def renamed(b: Builder, tensors: Sequence[Tensor]) -> list[Tensor]:
    return [replace(tensor, name=b.fresh(), bound=SMALL) for tensor in tensors]


def carried(b: Builder) -> list[Tensor]:
    """One or two tensors. Two may have one type, so that a region can swap them."""
    first = small(b, b.pick())
    if b.chance(0.5):
        return [first]
    return [first, small(b, operand(b, first.shape, first.element) if b.chance(0.6) else b.pick())]


def finish(b: Builder, results: Sequence[Tensor]) -> Tensor:
    b.visible += results[1:]
    return results[0]


def yields(b: Builder, tensors: Sequence[Tensor]) -> None:
    b.lines.append(f"scf.yield {names(tensors)} : {types(tensors)}")


def bindings(inner: Sequence[Tensor], outer: Sequence[Tensor]) -> str:
    return commas([f"{a.name} = {b.name}" for a, b in zip(inner, outer, strict=True)])


def condition(b: Builder) -> str:
    return b.value(f"arith.cmpi eq, %zero, {b.index(b.random.randint(0, 1))} : index")


def trips(b: Builder) -> str:
    return f"{b.index(0)} to {b.index(b.random.randint(0, 4), b.chance(0.5))} step {b.index(1)}"


def for_loop(b: Builder) -> Tensor:
    inits = carried(b)
    inner, results = renamed(b, inits), renamed(b, inits)
    header = f"{b.fresh()} = {trips(b)} iter_args({bindings(inner, inits)})"
    b.lines.append(f"{names(results)} = scf.for {header} -> ({types(inits)}) {{")
    yields(b, body(b, inner, inits))
    b.lines.append("}")
    return finish(b, results)


def while_loop(b: Builder) -> Tensor:
    inits = carried(b)
    before, after, results = (renamed(b, inits) for _ in range(3))
    count, again, signature = b.fresh(), b.fresh(), f"index, {types(inits)}"
    b.lines.append(
        f"{b.fresh()}, {names(results)} = scf.while ({count} = %zero, {bindings(before, inits)}) "
        f": ({signature}) -> ({signature}) {{"
    )
    passed = body(b, before, inits) if b.chance(0.3) else before
    more = b.value(f"arith.cmpi ult, {count}, {b.index(b.random.randint(0, 3))} : index")
    b.lines += [
        f"scf.condition({more}) {count}, {names(passed)} : {signature}",
        f"}} do {{\n^bb0({again}: index, {parameters(after)}):",
    ]
    passed = body(b, after, inits)
    following = b.value(f"arith.addi {again}, {b.index(1)} : index")
    b.lines += [f"scf.yield {following}, {names(passed)} : {signature}", "}"]
    return finish(b, results)


def row_loop(b: Builder) -> Tensor:
    """Rewrites a tensor row by row, at an offset that the loop computes."""
    init = small(b, b.pick(range(1, 4)))
    require(0 < init.shape[0] <= 20 and all(extent > 1 for extent in init.shape[1:]))
    inner, result = renamed(b, [init, init])
    row = replace(init, shape=init.shape[1:], dynamic=(False,) * (init.rank - 1))
    counter = b.fresh()
    bounds = f"{b.index(0)} to {b.index(init.shape[0], b.chance(0.5))} step {b.index(1)}"
    header = f"{counter} = {bounds} iter_args({bindings([inner], [init])})"
    b.lines.append(f"{result.name} = scf.for {header} -> {init.type} {{")
    where = f"{inner.name}[{commas([counter] + [0] * row.rank)}]{[1, *row.shape]}{[1] * init.rank}"
    row = b.define(row, f"tensor.extract_slice {where} : {init.type} to {row.type}")
    (row,) = body(b, [inner, row], [row])
    text = f"tensor.insert_slice {row.name} into {where} : {row.type} into {init.type}"
    yields(b, [b.define(init, text)])
    b.lines.append("}")
    return result


def element_loop(b: Builder) -> Tensor:
    """Moves single elements, and sometimes reads a version that has been overwritten since."""
    init = b.pick([1])
    require(init.shape[0])
    inner, result = (replace(init, name=b.fresh()) for _ in range(2))
    header = f"{b.fresh()} = {trips(b)} iter_args({bindings([inner], [init])})"
    b.lines.append(f"{result.name} = scf.for {header} -> {init.type} {{")

    def moves(versions: list[Tensor]) -> None:
        for _ in range(b.random.randint(0, 3)):
            if b.chance(0.25):
                joined = replace(init, name=b.fresh())
                b.lines.append(f"{joined.name} = scf.if {condition(b)} -> {init.type} {{")
                for end in ["} else {", "}"]:
                    moves(list(versions))
                    b.lines.append(end)
                versions.append(joined)
                continue
            source = b.random.choice([init, *versions]) if b.chance(0.2) else versions[-1]
            element = b.value(f"tensor.extract {movement.position(b, source)}")
            where = movement.position(b, versions[-1])
            versions.append(b.define(init, f"tensor.insert {element} into {where}"))
        yields(b, versions[-1:])

    moves([inner])
    b.lines.append("}")
    return result


def growing_loop(b: Builder) -> Tensor:
    """The extent of the carried tensor changes in each iteration."""
    init = b.cast(small(b, b.pick([1])), (True,))
    inner, result = renamed(b, [init, init])
    count = b.random.randint(0, 4)
    bounds = f"{b.index(0)} to {b.index(count, hidden=True)} step {b.index(1)}"
    header = f"{b.fresh()} = {bounds} iter_args({bindings([inner], [init])})"
    b.lines.append(f"{result.name} = scf.for {header} -> {init.type} {{")
    yields(b, [movement.pad_by(b, inner, "1", "2", init)])
    b.lines.append("}")
    return replace(result, shape=(init.shape[0] + 3 * count,))


def choice(b: Builder) -> Tensor:
    results = renamed(b, carried(b))
    if b.chance(0.7):
        headers = [f"scf.if {condition(b)} -> ({types(results)}) {{", "} else {"]
    else:
        switch = f"scf.index_switch {b.index(b.random.randint(0, 2), True)} -> {types(results)}"
        headers = [f"{switch}\ncase 0 {{", "}\ncase 1 {", "}\ndefault {"]
    headers[0] = f"{names(results)} = {headers[0]}"
    for header in headers:
        b.lines.append(header)
        yields(b, body(b, [], results))
    b.lines.append("}")
    return finish(b, results)


def select(b: Builder) -> Tensor:
    first = b.pick()
    second = b.cast(operand(b, first.shape, first.element), first.dynamic)
    like = replace(first, bound=max(first.bound, second.bound))
    return b.define(like, f"arith.select {condition(b)}, {names([first, second])} : {like.type}")


def parameters(tensors: Sequence[Tensor]) -> str:
    return commas([f"{tensor.name}: {tensor.type}" for tensor in tensors])


def call(b: Builder) -> Tensor:
    """A callee with two blocks that meet in a third. It takes all the tensors that it names."""
    results = renamed(b, carried(b))
    outer, b.lines = b.lines, []
    try:
        first, second = body(b, [], results), renamed(b, results)
        passed = f"({names(first)} : {types(first)})"
        b.lines += [f"cf.cond_br {condition(b)}, ^more, ^end{passed}", "^more:"]
        other = body(b, first, results)
        b.lines += [
            f"cf.br ^end({names(other)} : {types(other)})",
            f"^end({parameters(second)}):",
            f"return {names(second)} : {types(second)}",
        ]
        text = "\n".join(b.lines)
    finally:
        b.lines = outer
    mentioned = set(re.findall(r"%v\d+", text))
    known = {tensor.name: tensor for tensor in [*b.visible, *b.arguments]}
    taken = [tensor for name, tensor in known.items() if name in mentioned]
    name = f"@{b.name}_{b.fresh()[1:]}"
    b.callees.append(function(f"private {name}", taken, results, "attributes {no_inline}", text))
    operands = commas(["%zero", *(tensor.name for tensor in taken)])
    takes = commas(["index", *(tensor.type for tensor in taken)])
    b.lines.append(
        f"{names(results)} = func.call {name}({operands}) : ({takes}) -> ({types(results)})"
    )
    return finish(b, results)


def function(
    name: str, takes: Sequence[Tensor], gives: Sequence[Tensor], attributes: str, text: str
) -> str:
    arguments = f"%zero: index{', ' * bool(takes)}{parameters(takes)}"
    return f"func.func {name}({arguments}) -> ({types(gives)}) {attributes} {{\n{text}\n}}\n"


PLAIN_OPS = elements.OPS + movement.OPS
LOOPS = [for_loop, while_loop, row_loop, element_loop, growing_loop]
ALL_OPS = [*PLAIN_OPS, *LOOPS, choice, select, call]


@dataclass(frozen=True)
class Program:
    seed: int
    steps: int
    name: str
    text: str
    arguments: list[Tensor]
    results: list[Tensor]


def generate(seed: int, steps: int) -> Program:
    """With fewer steps, the same seed gives the start of the same program."""
    b = Builder(f"program{seed}", seed)
    for _ in range(steps):
        step(b, ALL_OPS)
    text = "\n".join(b.lines)
    made = list({tensor.name: tensor for tensor in b.visible}.values())
    # All that nothing uses, so that no op is dead, and a few that are used as well.
    results = [t for t in made if len(re.findall(rf"{t.name}\b", text)) <= 1 or b.chance(0.15)]
    results = [convert(b, t, "f32") if t.element == "bf16" else t for t in results or made[-1:]]
    b.lines.append(f"return {names(results)} : {types(results)}")
    main = function(f"@{b.name}", b.arguments, results, "", "\n".join(b.lines))
    return Program(seed, steps, b.name, "".join(b.callees) + main, b.arguments, results)
