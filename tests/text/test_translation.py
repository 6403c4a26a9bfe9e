import ast
import re
from io import BytesIO
from string import Formatter

import pytest
from babel.messages.mofile import read_mo

from tests.support import DATA, ROOT
from tools import translate
from tracker.referee.opening import read_fight
from tracker.rules.state.house import HouseRules
from tracker.rules.state.tables import ACTIONS, MODES, SIZES, SURFACES
from tracker.text import names
from tracker.text.house import HOUSE_WORDS
from tracker.text.language import set_language
from tracker.text.log import log_lines
from tracker.text.outcomes import hit_words
from tracker.text.reference import rules_reference

SHOWS_TEXT = {"label", "note", "heading", "button", "chip", "tick_box", "say", "setText", "Offer"}


def held(compiled):
    """Less the header, which names Babel's version."""
    return {str(each.id): each.string for each in read_mo(BytesIO(compiled)) if each.id}


def test_every_message_is_translated_and_compiled():
    catalogue = translate.russian()
    advice = "run `python3 run.py translate`"
    assert {each.id for each in translate.source_messages()} == {e.id for e in catalogue}, advice
    assert translate.untranslated(catalogue) == []
    assert held(translate.MO.read_bytes()) == held(translate.compiled(catalogue)), advice


def test_translations_keep_their_placeholders():
    def fields(text):
        return {field for _, field, _, _ in Formatter().parse(text) if field is not None}

    for message in list(translate.russian())[1:]:
        source = message.id[0] if message.pluralizable else message.id
        for form in message.string if message.pluralizable else [message.string]:
            assert fields(form) == fields(source), source


def test_no_widget_is_given_bare_words():
    bare = []
    for path in (ROOT / "tracker" / "ui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = getattr(node.func, "id", getattr(node.func, "attr", ""))
                if called in SHOWS_TEXT and re.search("[a-z]{2}", str(node.args[0].value)):
                    bare.append((path.name, node.args[0].value))
    assert bare == []


def test_the_russian_log_and_reference_hold_no_english():
    set_language("ru")
    history = read_fight(DATA / "format-1.jsonl").history
    texts = [line.text for entry in history.done for line in log_lines(entry, history.fight.names)]
    for section in rules_reference(HouseRules()):
        texts += [section.title, *section.headers, *map(" ".join, section.rows)]
        texts += [f"{note.mark} {note.text}" for note in section.notes]
    users_own = {"Rat", "SMG", "Rifle", "Dazed", "Cold", "Climb", "aim", "Sniper"}
    assert set(re.findall("[A-Za-z]{2,}", " ".join(texts))) - users_own == {"Fallout", "dS", "Erl"}


@pytest.mark.parametrize(
    ("hits", "words"), [(2, "2 попадания"), (5, "5 попаданий"), (21, "21 попадание")]
)
def test_russian_plurals(hits, words):
    set_language("ru")
    assert hit_words(hits) == words


def test_every_row_of_the_tables_has_its_words():
    assert names.MODE_WORDS.keys() == MODES.keys()
    assert names.ACTION_WORDS.keys() == ACTIONS.keys()
    assert names.SURFACE_WORDS.keys() == SURFACES.keys()
    assert names.SIZE_NAMES.keys() == SIZES.keys()
    assert tuple(HOUSE_WORDS) == HouseRules.__struct_fields__
