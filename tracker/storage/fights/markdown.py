"""The log as Markdown."""

import re

from tracker.referee.history import History
from tracker.text.log import log_lines


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&$]", r"\\\g<0>", text)


def log_markdown(title: str, history: History) -> str:
    parts = [f"# {_plain(title)}\n"]
    for entry in history.done:
        for line in log_lines(entry, history.fight.names):
            if line.tone == "round":
                parts.append(f"\n## {line.text}\n")
            else:
                who = f"**{_plain(line.who.strip())}** " if line.who else ""
                parts.append(f"- {who}{_plain(line.text)}")
    return "\n".join(parts) + "\n"
