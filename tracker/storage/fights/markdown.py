"""The log as Markdown."""

import re

from tracker.rules.engine.entry import Entry
from tracker.text.log import log_lines


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", text)


def log_markdown(title: str, entries: list[Entry], names: dict[int, str]) -> str:
    parts = [f"# {_plain(title)}\n"]
    for entry in entries:
        for line in log_lines(entry, names):
            if line.tone == "round":
                parts.append(f"\n## {line.text}\n")
            else:
                who = f"**{_plain(line.who.strip())}** " if line.who else ""
                parts.append(f"- {who}{_plain(line.text)}")
    return "\n".join(parts) + "\n"
