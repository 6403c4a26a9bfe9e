"""Finding windows on an X display, and pressing keys in them."""

import subprocess
import time
from collections.abc import Callable
from typing import TypeVar

from tools.windows.wine import PATIENCE

Found = TypeVar("Found")


def wait_for(what: str, look: Callable[[], Found]) -> Found:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {PATIENCE} s in vain for {what}.")
        time.sleep(0.2)
    return found


class Desktop:
    def __init__(self, environment: dict[str, str]) -> None:
        self._environment = environment

    def _xdotool(self, *command: str) -> list[str]:
        return subprocess.run(
            ["xdotool", *command],
            env=self._environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        ).stdout.split()

    def window(self, title: str) -> str:
        search = "search", "--onlyvisible", "--name", title
        return wait_for(f"a window called {title}", lambda: self._xdotool(*search))[0]

    def press(self, window: str, *keys: str) -> None:
        self._xdotool("windowfocus", "--sync", window)
        for key in keys:
            time.sleep(1)
            self._xdotool("key", key)
