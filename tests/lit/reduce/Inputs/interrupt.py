"""interrupt.py FILE COMMAND...: presses Ctrl+C once the command has written FILE."""

import signal
import subprocess
import sys
import time
from pathlib import Path

# A test runner in the background would pass on that it ignores the signal.
signal.signal(signal.SIGINT, signal.default_int_handler)
with subprocess.Popen(sys.argv[2:]) as process:
    while not Path(sys.argv[1]).exists() and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(signal.SIGINT)
print("status", process.returncode)
