"""Lists the passes that changed the IR, from the output of `passlens steps --json`."""

import json
import sys

for step in json.load(sys.stdin)["steps"]:
    if step["changed"]:
        print(step["argument"])
