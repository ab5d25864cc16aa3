"""The time and the peak memory of a command."""

import subprocess
import sys

# A child's peak memory starts at its parent's, so a small parent stands between it and pytest.
PARENT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
megabytes = peak >> (20 if sys.platform == "darwin" else 10)
print(time.perf_counter() - start, megabytes, file=sys.stderr)
"""


def measure_command(arguments, output):
    """The seconds and the megabytes of `cramsolver`, whose results go to the path `output`."""
    command = [sys.executable, "-c", PARENT, sys.executable, "-m", "cramsolver", *arguments]
    with output.open("w") as file:
        run = subprocess.run(command, stdout=file, stderr=subprocess.PIPE)
    assert run.returncode == 0, run.stderr
    return tuple(map(float, run.stderr.split()))
