"""Fight scripts: reading one, and writing a fight as one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from tracker.rules.engine.entry import Entry
from tracker.rules.engine.steps import ScriptStep, Setup
from tracker.rules.state.values import MAX_STEPS, Value
from tracker.storage import typed_json
from tracker.storage.files import FileError, decode, read_bytes
from tracker.text.language import _

MAX_MEGABYTES = 50


class Script(Value):
    head: Setup
    steps: tuple[ScriptStep, ...]


class _Steps(Value):
    steps: tuple[ScriptStep, ...] = ()


def read_script(path: Path) -> Script:
    return script_from(typed_json.parse(decode(read_bytes(path, MAX_MEGABYTES), path), path), path)


def script_from(data: Any, file: object) -> Script:
    top: dict[str, Any] = dict(typed_json.convert(data, dict, file))
    steps = top.pop("steps", [])
    if isinstance(steps, list):
        if len(steps) > MAX_STEPS:
            raise FileError(file, _("longer than the limit of {0}").format(MAX_STEPS), "steps")
        for step in steps:
            if isinstance(step, dict) and not isinstance(step.get("note", ""), str):
                del step["note"]
    for key in top.keys() & {"do", "dice", "seat"}:  # a setup step has them; a head does not
        raise FileError(file, _("the key “{0}” is not known").format(key), _("top level"))
    head = {key: value for key, value in top.items() if key not in ("note", "expect")}
    script = Script(
        typed_json.convert(head, Setup, file),
        typed_json.convert({"steps": steps}, _Steps, file).steps,
    )
    names: set[str] = set()
    for at, sheet in enumerate(script.head.combatants):
        if sheet.name in names:
            cause = _("the name “{name}” is used twice").format(name=sheet.name)
            raise FileError(file, cause, f"combatants[{at}].name")
        names.add(sheet.name)
    return script


def script_text(entries: Sequence[Entry]) -> str:
    """The steps with their dice, one to a line."""
    steps = [entry.replayable() for entry in entries]
    headed = bool(steps) and isinstance(steps[0], Setup)
    top: dict[str, Any] = msgspec.to_builtins(steps[0]) if headed else {}
    top = {key: value for key, value in top.items() if key not in ("do", "dice", "note")}
    top["steps"] = tuple(steps[headed:])
    return "{\n" + ",\n".join(f'  "{key}": {_json(value)}' for key, value in top.items()) + "\n}\n"


def _json(value: object) -> str:
    if isinstance(value, tuple | list) and value:
        return "[\n" + ",\n".join(f"    {_json(each)}" for each in value) + "\n  ]"
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
