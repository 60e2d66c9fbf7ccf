"""Drawing the control flow of a large function, beside Graphviz."""

from collections.abc import Iterator
from pathlib import Path

from harness import PASSLENS, Command, Figure, Row, call, installed, race, time_within
from inputs import branching_function, header

DOT_PATIENCE_SECONDS = 30


def graph_command(blocks: int) -> Command:
    log = Path(f"{blocks}.log")
    log.write_text(header("cse") + branching_function(blocks))
    return [PASSLENS, "graph", log, "--step=last", "--symbol=f", "--kind=cfg"]


def time_layouts(folder: Path) -> Iterator[Figure | str]:
    for blocks, asks_dot in ((200, True), (2000, True), (20_000, False)):
        graph, peer = graph_command(blocks), None
        [ours] = race([*graph, "--format=svg"])
        if asks_dot and installed("dot"):
            Path("f.dot").write_text(call(*graph, "--format=dot"))
            peer = time_within(DOT_PATIENCE_SECONDS, ["dot", "-Tsvg", "f.dot"])
            if peer >= DOT_PATIENCE_SECONDS:
                yield f"On {blocks:,} blocks `dot` was stopped unfinished, so the true ratio is lower."
        goal = 1 / 200 if blocks == 2000 else None
        yield Figure(f"{blocks:,} blocks", ours.seconds, peer, memory=ours.memory, max_ratio=goal)


ROWS = [Row("layout", "Laying out a graph", time_layouts, "`dot -Tsvg`", ["dot"])]
