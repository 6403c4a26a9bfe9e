"""From starting the process to the first paint."""

import compileall
import subprocess
import sys
import time
from statistics import median

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import row

RUNS = 11


def launch(which: str) -> tuple[float, float]:
    began = time.perf_counter()
    command = [sys.executable, "-m", "benchmarks.first_paint", which]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        peak = float(child.stdout.readline())
        return (time.perf_counter() - began) * 1000, peak


if __name__ == "__main__":
    # As an installation, or any first start, leaves it.
    for package in ("tracker", "benchmarks"):
        compileall.compile_dir(package, quiet=1)
    leave_to_resume(script(12, 500))
    runs = [(*launch("tracker"), *launch("baseline")) for _ in range(RUNS + 1)][1:]
    ms, peak, bare_ms, bare_peak = map(median, zip(*runs, strict=True))
    result = f"{ms / bare_ms:.2f}× ({ms:.0f} ms against {bare_ms:.0f})"
    row("Start to first paint, 12 combatants and 500 steps", result, "2×", ms <= 2 * bare_ms)
    result = f"{peak / bare_peak:.2f}× ({peak:.0f} MB against {bare_peak:.0f})"
    row("Peak memory then", result, "1.6×", peak <= 1.6 * bare_peak)
