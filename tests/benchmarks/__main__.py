"""What `scripts/benchmark [PART ...]` runs. It exits with 1 if a target is missed."""

import os
import platform
import subprocess
import sys

PARTS = (
    "beside_bare",
    "turning",
    "browser",
    "soak",
    "resume",
    "club",
    "latency",
    "phones",
    "edges",
    "idle_pins",
    "tracking",
    "load",
    "organiser",
    "swiss",
    "growth",
    "stakes",
    "campaigns",
    "balance",
)
RUN = "import sys, tests.benchmarks.{} as part; sys.exit(0 if part.main() else 1)"

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
# Each in a process of its own, so that none is slowed by what another left behind.
failed = [
    subprocess.call([sys.executable, "-c", RUN.format(name)]) for name in sys.argv[1:] or PARTS
]
sys.exit(any(failed))
