import errno
import json
import os
import subprocess
import sys
import threading
import typing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.random_fights import generators, random_fight
from tests.support import DATA, END, ROOT, WATER_PUMP, load, run_tracker, step_of
from tracker.cli.main import main
from tracker.referee.referee import open_fight, read_fight
from tracker.rules.engine import events as ev
from tracker.rules.engine import steps
from tracker.rules.queries.report import report
from tracker.storage.fights import archive
from tracker.storage.fights.journal import InUse
from tracker.storage.fights.records import Contents, Damaged, contents_of
from tracker.storage.fights.script import read_script
from tracker.storage.files import FileError

FORMAT_1 = DATA / "format-1.jsonl"
WRITER = """
import sys
from pathlib import Path
from tracker.rules.engine import steps
from tracker.referee.referee import open_fight

kept = open_fight(Path(sys.argv[1]))
while True:
    kept.play(steps.EndTurn())
    print(kept.history.position, flush=True)
"""


@pytest.fixture
def saved(tmp_path):
    """A short fight on the disk."""
    path = tmp_path / "бой 1.jsonl"
    referee = open_fight(path, Contents())
    referee.play_script(read_script(DATA / "examples" / "history-undo-a-fall.json"), "")
    referee.play(steps.EndTurn())
    referee.close()
    return path


def play_on(path):
    referee = open_fight(path)
    referee.play(steps.Roll("1d6"))
    referee.close()
    assert read_fight(path).history.entries == referee.history.entries
    return referee


def test_format_1_opens_whole():
    referee = read_fight(FORMAT_1)
    assert report(referee.history) == load(DATA / "format-1-report.json")
    assert referee.title == "Всё сразу"
    assert referee.history.redoable.step == steps.Damage("Dog", 3)
    kinds = {type(event) for entry in referee.history.entries for event in entry.events}
    assert kinds == set(typing.get_args(ev.Event))


@given(generators, st.sampled_from([None, "hex"]))
def test_a_fight_saved_and_reopened_is_the_same_fight(tmp_path_factory, random, grid):
    path = tmp_path_factory.mktemp("fight") / "fight.jsonl"
    referee = random_fight(random, 40, grid, open_fight(path, Contents()))
    referee.seek(random.randint(1, referee.history.position))
    referee.close()
    was, now = referee.history, read_fight(path).history
    assert (now.fight, now.audience, now.position) == (was.fight, was.audience, was.position)
    assert now.entries == was.entries


@pytest.mark.parametrize("steps_seen", [1, 40, 300])
def test_a_killed_writer_loses_no_step_that_it_showed(saved, steps_seen):
    command = [sys.executable, "-c", WRITER, saved]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
        try:
            shown = [int(writer.stdout.readline()) for _ in range(steps_seen)]
            with pytest.raises(InUse):
                open_fight(saved)
        finally:
            writer.kill()
        shown += map(int, writer.stdout.read().split())
    assert play_on(saved).history.position - 1 >= shown[-1]


def test_a_file_cut_at_any_byte_opens_at_its_last_whole_step(saved):
    data = saved.read_bytes()
    whole = {0: contents_of(b"", saved).history.fight}
    for at in range(len(data)):
        if data[at : at + 1] == b"\n":
            whole[at] = contents_of(data[: at + 1], saved).history.fight
    for cut in range(len(data) + 1):
        saved.write_bytes(data[:cut])
        assert read_fight(saved).history.fight == whole[max(at for at in whole if at <= cut)]
        if cut % 37 == 0 or cut in whole:
            play_on(saved)


def test_any_changed_byte_is_noticed_and_its_line_named(saved):
    data = saved.read_bytes()
    for at in range(len(data) - 1):
        with pytest.raises(FileError) as caught:
            contents_of(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :], "f")
        line = data.count(b"\n", 0, at) + 1
        assert f"f: line {line}: " in str(caught.value)


def test_a_lost_line_is_noticed_and_the_original_left_alone(saved):
    lines = saved.read_bytes().splitlines(keepends=True)
    saved.write_bytes(damaged := b"".join(lines[:2] + lines[3:]))
    shown = run_tracker("show", saved)
    assert (shown.returncode, shown.stdout) == (2, "")
    assert shown.stderr == f"{saved}: line 3: the saved fight is damaged here\n"
    with pytest.raises(Damaged) as caught:
        open_fight(saved)
    assert caught.value.intact.history.position == 1
    assert main(["play", str(WATER_PUMP), "--save", str(saved)]) == 2
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fight_saved_again_by_notepad_plays_on(tmp_path, encoding):
    path = tmp_path / "fight.jsonl"
    path.write_bytes(FORMAT_1.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert play_on(path).history.fight == read_fight(FORMAT_1).history.fight


def test_a_newer_format_is_refused_untouched(saved):
    saved.write_bytes(newer := saved.read_bytes().replace(b'"version":1', b'"version":2'))
    with pytest.raises(FileError, match="newer dS Tracker"):
        open_fight(saved)
    assert saved.read_bytes() == newer


def test_save_never_overwrites_what_is_not_a_fight(tmp_path, capsys):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Harold")
    assert main(["play", str(WATER_PUMP), "--save", str(letter)]) == 2
    assert "not a saved fight" in capsys.readouterr().err
    assert letter.read_text() == "Dear Harold"


def test_save_continues_a_fight_and_undo_reaches_into_it(saved, tmp_path):
    before = json.loads(run_tracker("show", saved).stdout)
    script = tmp_path / "more.json"
    script.write_text(json.dumps({"steps": [{"do": "undo"}, {"do": "redo"}, END, {"do": "undo"}]}))
    assert json.loads(run_tracker("play", script, "--save", saved).stdout) == before
    assert read_fight(saved).history.redoable.step == step_of(END)


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_play_goes_on_while_the_disk_is_full_and_then_catches_up(saved):
    import resource

    referee, usual = open_fight(saved), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (saved.stat().st_size + 30, usual[1]))
    try:
        for _ in range(3):
            referee.play(steps.EndTurn())
        trouble = referee.trouble
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert trouble
    assert read_fight(saved).history.position == referee.history.position - 3
    referee.catch_up()
    referee.close()
    assert not referee.trouble
    assert read_fight(saved).history.entries == referee.history.entries


def test_a_step_is_synced_off_the_main_thread_and_a_failure_reported(saved, monkeypatch):
    threads, reported = [], threading.Event()

    def failing(descriptor):
        threads.append(threading.current_thread())
        raise OSError(errno.ENOSPC, "")

    referee = open_fight(saved)
    referee.journal.on_sync_failure = reported.set
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        referee.play(steps.EndTurn())
        assert reported.wait(30)
    assert threading.main_thread() not in threads
    assert referee.trouble == "the disk is full"
    referee.catch_up()
    referee.close()
    assert read_fight(saved).history.entries == referee.history.entries


def test_a_deleted_fight_comes_back_with_its_pictures(saved):
    data, pictures = saved.read_bytes(), Path(f"{saved}.pictures")
    pictures.mkdir()
    (pictures / "a.png").write_bytes(b"picture")
    deleted = archive.delete(saved)
    assert not saved.exists()
    assert archive.fight_paths(deleted=True) == [deleted]
    restored = archive.restore(deleted)
    assert restored.read_bytes() == data
    assert Path(f"{restored}.pictures/a.png").read_bytes() == b"picture"
