"""The map with its tools: turns pointing and clicking into steps."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QMenu, QWidget

from tracker.audience.view import MapView, as_players_know_it, view_of_map
from tracker.rules.engine import steps
from tracker.rules.queries.preview import Sketch, move_odds
from tracker.rules.queries.reach import Reach
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import SURFACES
from tracker.rules.state.values import Cell
from tracker.text.language import _
from tracker.text.names import surface_name, surface_words
from tracker.text.numbers import dotted, metres
from tracker.text.odds import move_risk, move_summary
from tracker.ui.kit.fields import BadEntry
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import Choice, button, chip, column, row
from tracker.ui.map.canvas import MapCanvas, Scene
from tracker.ui.map.picture_tool import PictureTool
from tracker.ui.map.scene import range_rings, target_labels
from tracker.ui.order.view import OrderView
from tracker.ui.submitter import Submitter, complaint
from tracker.ui.turn.form import Readout
from tracker.ui.turn.panel import TurnPanel


class MapPanel(QWidget):
    def __init__(
        self, submitter: Submitter, order: OrderView, turn: TurnPanel, menu: QMenu
    ) -> None:
        super().__init__()
        self._submitter, self._model, self._turn = submitter, submitter.model, turn
        self._order = order
        self.tool = "play"
        self.show_bands = self._sketching = False
        self.reach: Reach | None = None
        self._known_reach: Reach | None = None
        self._no_reach = ""
        self._waypoints: list[tuple[Cell, ...]] = []
        self._map_view: MapView | None = None
        self._aim: tuple[Fight, steps.Attack | None] = self._model.fight, None
        self.canvas, self.hint = MapCanvas(), Readout(2)
        self.pictures = PictureTool(submitter, self.canvas)
        titles = {"play": _("Play"), "place": _("Place"), "paint": _("Paint")}
        self.tools = {key: chip(title, partial(self.use, key)) for key, title in titles.items()}
        brushes = (
            {"wall": _("Wall")} | {k: surface_name(k) for k in SURFACES} | {"clear": _("Eraser")}
        )
        self.brush = Choice(_("Brush"), brushes, least=6)
        self.brush.activated.connect(lambda: self.use("paint"))
        self.shown = chip(_("Shown"), self.toggle_shown, _("The players see the map"))
        more = button(f"{_('More')}    ", style="chip", hint=_("Map menu"))
        more.setMenu(menu)
        tools = row(*self.tools.values(), self.brush, None, self.shown, more, spacing=4)
        layout = column(tools, self.pictures.strip, self.canvas, self.hint, spacing=4)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)
        self.canvas.pointed.connect(self._pointed)
        self.canvas.chosen.connect(self._chosen)
        self.canvas.dragged.connect(self._dragged)
        self.canvas.painted.connect(self._painted)
        self.canvas.stepped_back.connect(self._drop_waypoint)
        self.pictures.changed.connect(self._compose)
        self.pictures.dismissed.connect(turn.dismissed)
        self._model.opened.connect(self._start)
        self._model.changed.connect(self.reset)
        turn.attack_form.aimed.connect(self._follow_aim)
        self._start()

    def _start(self) -> None:
        self.canvas.look(None)
        placed = any(who.at for who in self._model.fight.in_order())
        self.use("play" if placed else "place")

    def use(self, tool: str) -> None:
        self.tool = tool
        for key, each in self.tools.items():
            each.setChecked(key == tool)
        self.canvas.brush = self.brush.value if tool == "paint" else ""
        self.reset()

    def toggle_shown(self) -> None:
        self._submitter.enter(steps.Disclose(map=not self._model.fight.map_shown), self.shown)

    def toggle_bands(self) -> None:
        self.show_bands = not self.show_bands
        self._compose()

    def reset(self) -> None:
        self._waypoints = []
        self.pictures.end()
        self.shown.setChecked(self._model.fight.map_shown)
        self.shade()
        who = self._model.fight.active
        if self.tool == "play" and self._map_view and who and who.at and self.isVisible():
            self.canvas.reveal(who.at)

    def shade(self) -> None:
        fight = self._model.fight
        self.reach, self._known_reach, self._no_reach = None, None, ""
        try:
            if self.tool == "play":
                self.reach = Reach(fight, self._waypoints[-1] if self._waypoints else ())
        except Refusal as refusal:
            self._no_reach = complaint(refusal)
        self._map_view = view_of_map(fight, self.reach) if fight.map else None
        self._compose()
        self._pointed()

    def _shot(self) -> steps.Attack | None:
        with suppress(BadEntry):
            return replace(
                self._turn.attack_form.step(), target="", distance=None, also=None, dice=()
            )
        return None

    def _follow_aim(self) -> None:
        # After a step the form hears first, and `reset` is still to come.
        if self._map_view and self._aim[0] is self._model.fight and self._aim[1] != self._shot():
            self._compose()

    def _compose(self) -> None:
        fight, map_view, shot = self._model.fight, self._map_view, self._shot()
        self._aim = fight, shot
        if map_view is None:
            self.canvas.show_scene(None)
            return
        if trial := self.pictures.trial():
            map_view = replace(map_view, terrain=replace(map_view.terrain, picture=trial))
        scene, who = Scene(map_view, self.pictures.path()), self._turn.attack_form.attacker()
        if who and shot and self.tool == "play":
            rings = tuple(range_rings(fight, who, shot)) if self.show_bands else ()
            scene = scene._replace(labels=tuple(target_labels(fight, who, shot)), bands=rings)
        self.canvas.show_scene(scene)

    def _at(self, cell: Cell | None) -> Combatant | None:
        here = [who for who in self._model.fight.in_order() if cell and who.at == cell]
        return min(here, key=lambda who: who.down, default=None)

    def _path_to(self, reach: Reach | None, cell: Cell | None) -> tuple[Cell, ...] | None:
        who = self._model.fight.active
        if not (reach and cell and who) or (cell == who.at and not reach.via):
            return None
        return reach.via if reach.via[-1:] == (cell,) else reach.path_to(cell)

    def _pointed(self) -> None:
        fight, cell = self._model.fight, self.canvas.cursor_cell
        path, sketch = self._path_to(self.reach, cell), None
        drawn = path or (self.reach.via if self.reach else ())
        self.canvas.path = (
            (fight.active.at, *drawn) if drawn and fight.active and fight.active.at else ()
        )
        if path:
            sketch = self._tell_odds(path)
        elif fight.map:
            self.hint.put([(self._describe(cell), ""), (self._advice(), "")])
        sketches = sketch, self._players_sketch(cell, sketch)
        if any(sketches) or self._sketching:
            self._model.show_sketches(*sketches)
        self._sketching = any(sketches)

    def _players_sketch(self, cell: Cell | None, sketch: Sketch | None) -> Sketch | None:
        """The same preview, as it would be with nobody hidden on the map."""
        fight = self._model.fight
        known = as_players_know_it(fight)
        if known is fight or not (self.reach and cell and fight.active):
            return sketch
        if fight.active.side != "players" or fight.active.hidden:
            return None
        with suppress(BadEntry, Refusal):
            if self._known_reach is None:
                via: tuple[Cell, ...] = ()
                for waypoint in self._waypoints:
                    via = Reach(known, via).path_to(waypoint[-1]) or waypoint
                self._known_reach = Reach(known, via)
            if path := self._path_to(self._known_reach, cell):
                return move_odds(known, self._turn.move_form.step(path=path)).sketch
        return None

    def _tell_odds(self, path: tuple[Cell, ...]) -> Sketch | None:
        try:
            odds = move_odds(self._model.fight, self._turn.move_form.step(path=path))
        except (BadEntry, Refusal) as error:
            self.hint.say(dotted(metres(len(path)), complaint(error)))
            return None
        self.hint.put(
            [(dotted(metres(len(path)), move_summary(odds)), ""), (move_risk(odds), "")], DARK.text
        )
        return odds.sketch

    def _describe(self, cell: Cell | None) -> str:
        fight, who = self._model.fight, self._at(cell)
        if cell is None or fight.map is None:
            if advice := self.pictures.advice():
                return advice
            return self._no_reach or _("Blue: in reach. Hatched: calls for a save.") * bool(
                self.reach
            )
        surface = fight.map.surfaces.get(cell, fight.surface)
        words = surface_words(surface, fight.house.dc(surface))
        return dotted(who.name if who else "", _("Wall") if cell in fight.map.walls else words)

    def _advice(self) -> str:
        if self.tool == "paint":
            return _("Drag to paint. The right button pans, and the wheel zooms.")
        if self.tool == "place":
            these = self._order.selected()
            return _("Click a cell to place: {name}").format(name=these[0].name if these else "—")
        return _("Click: move or aim. Shift: waypoint. Drag a token: no cost.")

    def _enter(self, step: steps.Step, cell: Cell) -> None:
        if self._submitter.enter(step, self.canvas, self._rect_of(cell)) and self.tool != "play":
            self.canvas.setFocus()

    def _rect_of(self, cell: Cell) -> QRect:
        return QRect(self.canvas.lens.point(cell).toPoint(), QSize(8, 12))

    def _chosen(self, cell: Cell, waypoint: bool) -> None:
        form, there, path = self._turn.attack_form, self._at(cell), self._path_to(self.reach, cell)
        if self.tool == "place":
            self._place(cell)
        elif path and waypoint:
            self._waypoints.append(path)
            self.shade()
        elif path:
            with self._submitter.reading(self.canvas):
                self._enter(self._turn.move_form.step(path=path), cell)
        elif there is None:
            text = self._no_reach or _(
                "Out of reach. The shaded cells are those that can be reached."
            )
            self._submitter.bubble.point_at(self.canvas, text, part=self._rect_of(cell))
        elif there is not form.attacker() and form.isEnabled():
            self._turn.close_prompt()
            form.aim_at(there)
            form.die.begin()

    def _place(self, cell: Cell) -> None:
        if these := self._order.selected():
            self._enter(steps.Set(who=these[0].name, at=cell), cell)
            if waiting := next((w for w in self._model.fight.in_order() if w.at is None), None):
                self._order.select(waiting.id)
                self._pointed()
            else:
                self._order.select(self._model.fight.active_id or 0)
                self.use("play")
                self._turn.dismissed.emit()

    def _dragged(self, start: Cell, end: Cell) -> None:
        if who := self._at(start):
            self._enter(steps.Set(who=who.name, at=end), end)

    def _painted(self, cells: tuple[Cell, ...]) -> None:
        self._enter(steps.Paint(cells, self.brush.value), cells[-1])

    def _drop_waypoint(self) -> None:
        del self._waypoints[-1:]
        self.shade()
