"""The table of commands."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tracker.rules.engine import steps
from tracker.rules.engine.events import Joined
from tracker.rules.resolve import Entry
from tracker.rules.state.grid import DIRECTIONS
from tracker.rules.state.tables import MODES, SIDES, SURFACES
from tracker.text import names
from tracker.text.language import LANGUAGES, _
from tracker.text.log import entry_title
from tracker.ui.commands.command import Command
from tracker.ui.turn.move_form import toggled_backing, toggled_care

if TYPE_CHECKING:
    from tracker.ui.shell.main_window import MainWindow


class _Menu:
    """Collects one menu's rows. `enabled` is the default for each of them."""

    def __init__(
        self, table: dict[str, Command], path: tuple[str, ...], enabled: Callable[[], object]
    ) -> None:
        self._table, self._path, self._enabled = table, path, enabled
        self._group = False

    def __call__(
        self, name: str, label: str, keys: str, run: Callable[[], object], **more: Any
    ) -> None:
        more.setdefault("enabled", self._enabled)
        self._table[name] = Command(
            name, self._path, label, tuple(keys.split()), run, starts_group=self._group, **more
        )
        self._group = False

    def group(self) -> None:
        self._group = True

    def sub(self, title: str) -> "_Menu":
        return _Menu(self._table, (*self._path, title), self._enabled)


def _always() -> bool:
    return True


def _equals(value: Callable[[], object], expected: object) -> Callable[[], bool]:
    return lambda: value() == expected


def command_table(window: "MainWindow") -> dict[str, Command]:
    table: dict[str, Command] = {}
    model = window.model
    _fight(_Menu(table, (_("Fight"),), lambda: model.is_open), window)
    _combatants(_Menu(table, (_("Combatants"),), lambda: window.submitter.selected()), window)
    _turn(_Menu(table, (_("Turn"),), lambda: model.fight.order), window)
    _map(_Menu(table, (_("Map"),), lambda: model.fight.map), window)
    _view(_Menu(table, (_("View"),), _always), window)
    _help(_Menu(table, (_("Help"),), _always), window)
    return table


def _fight(add: _Menu, window: "MainWindow") -> None:
    files, model = window.fights, window.model
    add("new", _("New fight…"), "Ctrl+N", files.new, enabled=_always)
    add("open", _("Open a fight…"), "Ctrl+O", files.choose, enabled=_always)
    add("sample", _("Open the sample fight"), "", files.sample, enabled=_always)
    add.group()
    add("rename", _("Rename…"), "", files.rename)
    add("copy", _("Save a copy…"), "Ctrl+S", files.save_copy)
    add("export_log", _("Export the log as Markdown…"), "", files.export_log)
    add("export_script", _("Export as a script…"), "", files.export_script)
    add("delete", _("Delete this fight"), "", files.delete_open)
    add.group()
    add("house", _("House rules…"), "", files.house_rules)
    surfaces = add.sub(_("Ground"))
    for number, key in enumerate(SURFACES, 1):
        chosen = _equals(lambda: model.fight.surface, key)
        shortcut = f"Ctrl+{number}" if number < 10 else ""
        surfaces(
            f"ground_{key}",
            names.surface_name(key),
            shortcut,
            partial(window.top_bar.set_surface, key),
            checked=chosen,
        )
    add.group()
    add("quit", _("Quit"), "Ctrl+Q", window.close, enabled=_always)


def _combatants(add: _Menu, window: "MainWindow") -> None:
    lineup, model, order = window.lineup, window.model, window.order
    add("library", _("Add from the library…"), "N", lineup.library, enabled=_always)
    add("new_combatant", _("New combatant…"), "Shift+N Ins", lineup.new, enabled=_always)
    add(
        "encounters",
        _("Prepared encounters…"),
        "Ctrl+E",
        partial(lineup.library, "encounters"),
        enabled=_always,
    )
    add("import", _("Import a roster…"), "Ctrl+I", lineup.choose_roster, enabled=_always)
    add("paste", _("Paste cells"), "Ctrl+V", lineup.paste, enabled=_always)
    add(
        "export_roster",
        _("Export the roster…"),
        "",
        lineup.export,
        enabled=lambda: model.fight.order,
    )
    add.group()
    add("damage", _("Deal damage"), "D", partial(window.turn.amount, "damage"))
    add("heal", _("Heal"), "H", partial(window.turn.amount, "heal"))
    add("condition", _("Conditions"), "K", window.turn.condition)
    add("give_ap", _("Give or take AP"), "Shift+A", partial(window.turn.amount, "ap"))
    add("initiative", _("Initiative"), "Shift+I", window.turn.initiative)
    for flag, key in (("hidden", "Shift+H"), ("revealed", "Shift+R")):
        add(
            flag,
            names.field_name(flag),
            key,
            partial(lineup.toggle, flag),
            checked=partial(lineup.all_have, flag),
        )
    add.group()
    add("edit", _("Edit…"), "E F2", lineup.edit)
    add("duplicate", _("Duplicate"), "Ctrl+D", lineup.duplicate)
    add("keep", _("Keep in the library"), "", lineup.keep)
    add("move_up", _("Move up"), "Ctrl+Up", lambda: order.move_to(order.currentIndex().row() - 1))
    add(
        "move_down",
        _("Move down"),
        "Ctrl+Down",
        lambda: order.move_to(order.currentIndex().row() + 2),
    )
    add("remove", _("Remove"), "Del", lineup.remove)


def _turn(add: _Menu, window: "MainWindow") -> None:
    turn, model, bar = window.turn, window.model, window.top_bar

    def enter(step: steps.ScriptStep, beside: Any) -> Callable[[], None]:
        return partial(window.submitter.enter, step, beside)

    def title(entry: Entry | None) -> str:
        return entry_title(entry, model.fight.names | _joining(entry)) if entry else ""

    add("next_turn", _("Next turn"), "Space", enter(steps.EndTurn(), bar.next))
    add(
        "undo",
        _("Undo"),
        "Z Ctrl+Z",
        enter(steps.Undo(), bar.undo),
        enabled=lambda: model.history.undoable,
        detail=lambda: title(model.history.undoable),
    )
    add(
        "redo",
        _("Redo"),
        "Y Ctrl+Y Ctrl+Shift+Z",
        enter(steps.Redo(), bar.redo),
        enabled=lambda: model.history.redoable,
        detail=lambda: title(model.history.redoable),
    )
    add.group()
    add("move", _("Movement"), "M", turn.move)
    add("attack", _("Attack"), "A", turn.attack)
    add("actions", _("Actions"), "O", turn.actions)
    add("custom_action", _("Another action"), "Shift+O", turn.custom_action)
    add("cancel", _("Cancel the pending action"), "X", turn.cancel)
    declare = add.sub(_("Declare"))
    for mode in MODES:
        declare(
            f"mode_{mode}",
            names.mode_name(mode),
            names.MODE_WORDS[mode].key,
            partial(turn.declare, mode),
        )
    declare.group()
    declare("backing", _("Backing"), "B", partial(turn.amend, toggled_backing))
    declare("careful", _("Careful"), "V", partial(turn.amend, toggled_care))
    add("pass", _("Declare for the whole table"), "T", turn.begin_pass)
    add.group()
    add("delay", _("Delay the turn"), "Q", enter(steps.Delay(), window.panel.action_grid.delay))
    add("step_in", _("Step back in"), "I", turn.step_in)
    add("spring", _("Spring an ambush"), "G", turn.spring)
    add.group()
    add("roll", _("Roll dice"), "F", turn.roll, enabled=lambda: model.is_open)
    real = add.sub(_("Real dice"))
    for side in SIDES:
        throws = partial(lambda side: side in model.settings.real_dice, side)
        real(
            f"real_{side}",
            _(names.SIDE_NAMES[side]),
            "",
            partial(turn.toggle_real_dice, side),
            checked=throws,
            enabled=_always,
        )


def _joining(entry: Entry) -> dict[int, str]:
    """A step that is undone may bring in people whom the fight does not know yet."""
    return {event.who: event.sheet.name for event in entry.events if isinstance(event, Joined)}


def _map(add: _Menu, window: "MainWindow") -> None:
    maps, model = window.maps, window.model
    add(
        "map",
        _("Show the map"),
        "F4",
        maps.toggle,
        checked=lambda: maps.visible,
        enabled=lambda: model.is_open,
    )
    add("map_cursor", _("Point on the map"), "P", partial(maps.use, "play"))
    add("map_place", _("Place the selected token"), "Shift+P", partial(maps.use, "place"))
    add("map_paint", _("Paint"), "", partial(maps.use, "paint"))
    add("map_take_off", _("Take the selected off the map"), "", maps.take_off)
    add.group()
    add(
        "map_shown",
        _("The players see the map"),
        "Shift+M",
        lambda: maps.panel().toggle_shown(),
        checked=lambda: model.fight.map_shown,
    )
    add(
        "map_bands",
        _("Range bands"),
        "Shift+B",
        lambda: maps.panel().toggle_bands(),
        checked=maps.bands_shown,
    )
    add("map_fit", _("Bring everyone into sight"), "", lambda: maps.panel().canvas.look(None))
    add.group()
    for grid in DIRECTIONS:
        chosen = _equals(lambda: model.fight.map and model.fight.map.grid, grid)
        add(
            f"grid_{grid}",
            _(names.GRID_NAMES[grid]),
            "",
            partial(maps.set_grid, grid),
            checked=chosen,
            enabled=lambda: model.is_open,
        )
    add.group()
    add("picture", _("Put a picture underneath…"), "", maps.choose_picture)
    add(
        "picture_align",
        _("Line the picture up"),
        "",
        lambda: maps.panel().line_up(),
        enabled=maps.picture,
    )
    add("picture_remove", _("Remove the picture"), "", maps.remove_picture, enabled=maps.picture)
    add("map_remove", _("Remove the map"), "", partial(maps.set_grid, None))


def _view(add: _Menu, window: "MainWindow") -> None:
    shared, model, settings = window.shared, window.model, window.model.settings
    add("players", _("Players' screen"), "F5", shared.toggle_window, checked=shared.window_open)
    add("full_screen", _("Full screen on the other display"), "F11", shared.toggle_full_screen)
    add("curtain", _("Curtain"), "F6", shared.toggle_curtain, checked=lambda: shared.screen.curtain)
    add("share", _("Share on this network…"), "F7", shared.share, checked=shared.on_network)
    add.group()
    add(
        "enemy_ap",
        _("Show enemies' AP"),
        "",
        shared.toggle_enemy_ap,
        checked=lambda: model.fight.enemy_ap_shown,
        enabled=lambda: model.is_open,
    )
    add("timer", _("Turn timer…"), "", shared.timer, checked=lambda: bool(settings.timer_seconds))
    add(
        "animate",
        _("Animate spent AP"),
        "",
        partial(shared.toggle, "animate"),
        checked=lambda: settings.animate,
    )
    add(
        "light",
        _("Light theme for projectors"),
        "",
        partial(shared.toggle, "light_screen"),
        checked=lambda: settings.light_screen,
    )
    add.group()
    add("log", _("Go to the log"), "Ctrl+L", window.log.setFocus, enabled=lambda: model.is_open)
    language = add.sub("Language · Язык")
    for code, name in ({"system": _("As the system")} | LANGUAGES).items():
        language(
            f"language_{code}",
            name,
            "",
            partial(window.language_chosen.emit, code),
            checked=_equals(lambda: settings.language, code),
        )


def _help(add: _Menu, window: "MainWindow") -> None:
    add("palette", _("Find a command…"), "Ctrl+K Ctrl+P", partial(window.help, "palette"))
    add("keys", _("Keys"), "F1", partial(window.help, "keys"))
    add("rules", _("Rules reference"), "F3", partial(window.help, "rules"))
    add("about", _("About"), "", partial(window.help, "about"))
