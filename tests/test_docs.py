import json
import re

from tests.support import ROOT, Played
from tools.translate import russian
from tracker.storage.rosters.roster import pasted_roster
from tracker.text.refusals import _MESSAGES


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_examples_work():
    script = json.loads(example("scripts.md", "json"))
    assert Played(*script.pop("steps"), **script)["Gecko"]["hp"] == 4
    assert len(pasted_roster(example("files.md", "csv")).sheets) == 4


def test_every_key_and_refusal_is_listed(start):
    keys = [key for command in start().window.commands.values() for key in command.keys]
    assert [key for key in keys if f"`{key}`" not in page("keys.md")] == []
    codes = {message.split()[0] for message in _MESSAGES}
    assert [code for code in codes if f"`{code}`" not in page("scripts.md")] == []


def test_the_russian_guide_names_controls_as_the_program_does():
    words = {each.string for each in russian() if isinstance(each.string, str)}
    bold = re.findall(r"(?<![0-9]\. )\*\*([А-Я].*?)\*\*", " ".join(page("guide.ru.md").split()))
    names = [name for each in bold for name in each.split(" › ")]
    assert len(names) > 20
    assert [name for name in names if name not in words] == []
