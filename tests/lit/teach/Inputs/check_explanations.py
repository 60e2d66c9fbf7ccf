"""Fails if a pass of the run on stdin lacks a part of its explanation."""

import json
import subprocess
import sys

listing = json.loads(subprocess.check_output(["passlens", "passes", "--json"]))
passes = {entry["argument"]: entry for entry in listing["passes"]}
arguments = {step["argument"] for step in json.load(sys.stdin)["steps"][1:]}
lacking = [
    argument
    for argument in sorted(arguments)
    for text in [passes[argument]["description"] + passes[argument]["use"]]
    if not (passes[argument]["summary"] and "**Why:** " in text and "**Look for:** " in text)
]
if lacking:
    sys.exit(f"no summary, **Why:** or **Look for:** in the ODS of: {', '.join(lacking)}")
print(f"{len(arguments)} passes are explained")
