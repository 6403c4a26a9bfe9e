"""Taking and printing figures."""

import re
from pathlib import Path


def row(measure: str, result: str, target: str, met: bool) -> None:
    print(f"| {measure} | {result} | {target} | {'yes' if met else 'NO'} |", flush=True)


def megabytes(field: str = "VmHWM") -> float:
    """This process's peak memory; with VmRSS, its present memory."""
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def p95_ms(seconds: list[float]) -> float:
    return sorted(seconds)[len(seconds) * 95 // 100] * 1000
