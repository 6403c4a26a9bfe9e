"""The bundled sample fight and starter set, named in the user's language."""

import json
from typing import Any

from tracker.bundle import RESOURCES
from tracker.storage.fights.script import Script, script_from
from tracker.text.language import _

NAME_KEYS = ("name", "who", "target", "weapon")


def bundled(name: str) -> Any:
    def translate(item: dict[str, Any]) -> dict[str, Any]:
        return item | {key: _(item[key]) for key in NAME_KEYS if key in item}

    return json.loads((RESOURCES / name).read_text(encoding="utf-8"), object_hook=translate)


def sample_fight() -> Script:
    return script_from(bundled("sample-fight.json"), "sample-fight.json")
