"""One thing that the GM can ask for. The menus, keys, palette and help are all made of these."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.text.language import _


class Command(NamedTuple):
    name: str
    menu: tuple[str, ...]  # the menu, and any submenu
    label: str
    keys: tuple[str, ...]
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    detail: Callable[[], str] = str
    starts_group: bool = False

    def title(self) -> str:
        return f"{self.label}: {self.detail()}" if self.detail() else self.label

    @property
    def path(self) -> str:
        return " › ".join(self.menu)

    @property
    def keys_text(self) -> str:
        return ", ".join(_("Space") if key == "Space" else key for key in self.keys)
