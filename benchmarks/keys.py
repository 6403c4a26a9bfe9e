"""From a key press to both windows repainted, with the step written."""

from benchmarks.fights import leave_to_resume, script
from benchmarks.figures import p95_ms, row
from benchmarks.windows import KEY, TURN, press, resumed

TURNS = 130


def measure(people: int, length: int) -> float:
    leave_to_resume(script(people, length // 3 * 3))
    tracker = resumed()
    before = tracker.model.history.position
    seconds = [press(key) for _ in range(TURNS) for key in (*TURN, KEY.Key_Z, KEY.Key_Y)]
    assert tracker.model.history.position == before + 3 * TURNS
    tracker.window.close()
    tracker.stop()
    return p95_ms(seconds)


if __name__ == "__main__":
    small, large = measure(12, 500), measure(120, 5000)
    row("Key press to both windows repainted, p95", f"{small:.1f} ms", "16 ms", small <= 16)
    result = f"{large:.1f} ms, {large / small:.2f}×"
    row("The same, 120 combatants and 5,000 steps", result, "2×", large <= 2 * small)
