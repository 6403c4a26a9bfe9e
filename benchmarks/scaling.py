"""`play` and reopening, at 5,000 steps and at 50,000."""

import subprocess
import sys
import time
from pathlib import Path

import msgspec

from benchmarks.fights import script
from benchmarks.figures import row
from tracker.storage.folders import data_folder

COMMAND = """
import sys
from benchmarks.figures import megabytes
from tracker.cli.main import main

assert main(sys.argv[1:]) == 0
print(megabytes(), file=sys.stderr)
"""


def cost(*arguments: str | Path) -> tuple[float, float]:
    began = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, *arguments], capture_output=True, check=True
    )
    return time.perf_counter() - began, float(done.stderr)


def costs(length: int) -> list[tuple[float, float]]:
    fight, source = script(12, length), data_folder() / f"{length}.json"
    saved = source.with_suffix(".jsonl")
    source.write_bytes(
        msgspec.json.encode({"combatants": fight.head.combatants, "steps": fight.steps})
    )
    return [cost("play", source, "--save", saved), cost("show", saved)]


if __name__ == "__main__":
    for name, short, long in zip(
        ("`play --save`", "Reopening"), costs(5000), costs(50_000), strict=True
    ):
        slower, larger = long[0] / short[0], long[1] / short[1]
        result = f"time {slower:.1f}× ({long[0]:.1f} s), memory {larger:.1f}× ({long[1]:.0f} MB)"
        row(f"{name}, 50,000 steps against 5,000", result, "11×", max(slower, larger) <= 11)
