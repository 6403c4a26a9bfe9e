"""The GM's preferences. Losing them must never stop a fight, so faults fall back to defaults."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from tracker.rules.state.tables import Side
from tracker.storage import typed_json
from tracker.storage.files import FileError, decode, read_bytes, write_atomically
from tracker.storage.folders import data_folder

MAX_TIMER_SECONDS = 3600
Language = Literal["system", "en", "ru"]


class Settings(msgspec.Struct):
    version: int = 1
    language: Language = "system"
    recent: list[Annotated[str, msgspec.Meta(pattern=r"\A[^\x00]+\Z")]] = []
    real_dice: list[Side] = []
    display: str = ""
    animate: bool = True
    light_screen: bool = False
    timer_seconds: Annotated[int, msgspec.Meta(ge=0, le=MAX_TIMER_SECONDS)] = 0
    share_port: Annotated[int, msgspec.Meta(ge=1024, le=65535)] = 8020
    share_token: Annotated[str, msgspec.Meta(pattern=r"\A([a-z0-9]{16})?\Z")] = ""
    show_examples: bool = True

    def save(self) -> None:
        with suppress(FileError):
            write_atomically(_path(), msgspec.json.format(msgspec.json.encode(self)))


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    settings = Settings()
    with suppress(FileError):
        data = typed_json.parse(decode(read_bytes(_path(), 1), _path()), _path())
        for field in msgspec.structs.fields(Settings):
            with suppress(KeyError, TypeError, msgspec.ValidationError):
                setattr(settings, field.name, msgspec.convert(data[field.name], field.type))
    return settings
