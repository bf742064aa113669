"""What `scripts/benchmark [PART ...]` runs. It exits with 1 if a target is missed.

`timed` names the parts that need a quiet machine, and `untimed` the others.
"""

import os
import platform
import subprocess
import sys

TIMED = (
    "beside_bare",
    "turning",
    "browser",
    "resume",
    "club",
    "latency",
    "phones",
    "edges",
    "idle_pins",
    "tracking",
    "load",
    "organiser",
    "growth",
    "stakes",
    "campaigns",
)
UNTIMED = ("swiss", "balance")
PARTS = TIMED + UNTIMED
GROUPS = {"timed": TIMED, "untimed": UNTIMED}
RUN = "import sys, tests.benchmarks.{} as part; sys.exit(0 if part.main() else 1)"

wanted = [part for name in sys.argv[1:] for part in GROUPS.get(name, [name])] or PARTS
if unknown := set(wanted) - set(PARTS):
    sys.exit(f"There is no part {', '.join(unknown)}. The parts are: {', '.join(PARTS)}.")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
# Each in a process of its own, so that none is slowed by what another left behind.
failed = [subprocess.call([sys.executable, "-c", RUN.format(name)]) for name in wanted]
sys.exit(any(failed))
