"""From `python start.py` in a new clone to a server that answers: the first time and the second.

python -m benchmarks.start
"""

import os
import subprocess
import sys
import tempfile
import time

from authoring.browser import NO_BROWSER, free_port, stop_tree, wait_for_port
from beyond_accuracy.workspace.syllabus import MATERIAL

from .timing import table


def until_served(clone):
    port, started = free_port(), time.perf_counter()
    quiet = {"JUPYTER_PORT": str(port), "BROWSER": NO_BROWSER}
    launcher = subprocess.Popen(
        [sys.executable, "start.py"],
        cwd=clone,
        env=os.environ | quiet,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        wait_for_port(port)
        return time.perf_counter() - started
    finally:
        stop_tree(launcher)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["git", "clone", "-q", MATERIAL, scratch], check=True)
        table(
            ["Start", "Seconds"], ([which, until_served(scratch)] for which in ("First", "Second"))
        )
