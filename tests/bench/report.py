"""Writes figures as the Markdown of docs/performance.md."""

from collections.abc import Sequence

from harness import Figure

SCALES = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")],
    "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B")],
}


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 999.5 else f"{value:.3g}"


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    scales = SCALES.get(unit, [(1, unit)])
    size, name = next((scale for scale in scales if abs(value) >= scale[0]), scales[-1])
    return number(value / size) + (name if name in "%×" else f" {name}")


def goal(figure: Figure) -> str:
    if figure.max_ratio is not None:
        return f"ratio ≤ {number(figure.max_ratio)}"
    if figure.at_most is not None:
        return f"≤ {amount(figure.at_most, figure.unit)}"
    if figure.at_least is not None:
        return f"≥ {amount(figure.at_least, figure.unit)}"
    return ""


def table(figures: Sequence[Figure], peer: str) -> str:
    """Leaves out the columns that no figure fills."""
    verdicts = {True: "met", False: "**missed**", None: ""}
    columns = [
        ("Case", [figure.case for figure in figures]),
        ("passlens", [amount(figure.ours, figure.unit) for figure in figures]),
        (peer, [amount(figure.peer, figure.unit) for figure in figures]),
        ("Ratio", [amount(figure.ratio(), "") for figure in figures]),
        ("Goal", [goal(figure) for figure in figures]),
        ("Result", [verdicts[figure.met()] for figure in figures]),
        ("Peak memory", [amount(figure.memory, "B") for figure in figures]),
    ]
    filled = [[heading, "---", *cells] for heading, cells in columns if any(cells)]
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*filled, strict=True))
