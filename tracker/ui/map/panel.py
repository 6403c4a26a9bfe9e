"""The map with its tools: turns pointing and clicking into steps."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.audience.view import MapView, view_of_map
from tracker.rules.engine import steps
from tracker.rules.mechanics.paths import required_map
from tracker.rules.queries.preview import Sketch, move_odds
from tracker.rules.state.battlemap import BattleMap
from tracker.rules.state.fight import Combatant
from tracker.rules.state.grid import distance, offset
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.tables import SURFACES
from tracker.rules.state.values import Cell
from tracker.text.language import _
from tracker.text.names import surface_name
from tracker.text.numbers import dotted, metres
from tracker.text.odds import move_risk, move_summary
from tracker.ui.kit.fields import BadEntry
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.tool_row import ToolRow
from tracker.ui.kit.widgets import Choice, button, chip, column
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.door_tool import DoorTool
from tracker.ui.map.hint import Hint, cell_words, tool_advice
from tracker.ui.map.lens import within_limits
from tracker.ui.map.line_tool import LineEraser, LinePen
from tracker.ui.map.picture_tool import PictureTool
from tracker.ui.map.route import Route
from tracker.ui.map.scene import Scene
from tracker.ui.map.sights import Sights
from tracker.ui.order.view import OrderView
from tracker.ui.submitter import Submitter, complaint
from tracker.ui.turn.panel import TurnPanel

_PLAYING = "play", "aim"
_ROOM_FOR_BRUSH = 440


class MapPanel(QWidget):
    def __init__(
        self, submitter: Submitter, order: OrderView, turn: TurnPanel, menu: QMenu
    ) -> None:
        super().__init__()
        self._submitter, self._model, self._turn = submitter, submitter.model, turn
        self._order = order
        self.tool = "play"
        self._sketching = False
        self.route = Route(lambda path: turn.move_form.step(path=path))
        self._map_view: MapView | None = None
        self._armed: object = None  # who holds which blast weapon, in which round
        self._met: set[int] = set()
        self.canvas, self.hint = MapCanvas(), Hint()
        self.sights = Sights(self._model, turn.attack_form, self.canvas)
        self.pictures = PictureTool(submitter, self.canvas)
        self.doors = DoorTool(submitter, turn, self.canvas)
        self._drafters: dict[str, LinePen | LineEraser] = {
            "line": LinePen(self._terrain, self._draw, doors=False),
            "door": LinePen(self._terrain, self._draw, doors=True),
            "unline": LineEraser(self._terrain, self._draw),
        }
        titles = {"play": _("Play"), "aim": _("Aim"), "place": _("Place"), "paint": _("Paint")}
        self.tools = {key: chip(title, partial(self.use, key)) for key, title in titles.items()}
        brushes = (
            {"wall": _("Wall"), "line": _("Line"), "door": _("Door")}
            | {k: surface_name(k) for k in SURFACES}
            | {"clear": _("Eraser"), "unline": _("Line eraser")}
        )
        self.brush = Choice(_("Brush"), brushes)
        self.brush.activated.connect(lambda: self.use("paint"))
        self.shown = chip(_("Shown"), self.toggle_shown, _("The players see the map"))
        more = button(f"{_('More')}    ", style="chip", hint=_("Map menu"))
        more.setMenu(menu)
        self._row = ToolRow([*self.tools.values(), self.brush], [self.shown, more])
        self.tools["aim"].hide()
        layout = column(self._row, self.pictures.strip, self.canvas, self.hint, spacing=4)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)
        self.canvas.pointed.connect(self._pointed)
        self.canvas.chosen.connect(self._chosen)
        self.canvas.dragged.connect(self._dragged)
        self.canvas.painted.connect(self._painted)
        self.canvas.stepped_back.connect(self._step_back)
        self.canvas.asked.connect(self._asked)
        self.pictures.changed.connect(self._compose)
        self.pictures.dismissed.connect(turn.dismissed)
        self._model.opened.connect(self._start)
        self._model.changed.connect(self._meet_newcomers)
        self._model.changed.connect(self.reset)
        self._model.changed.connect(self._follow_sketch)
        self._model.sketched.connect(self._follow_sketch)
        turn.attack_form.aimed.connect(self._follow_aim)
        self._start()

    def _start(self) -> None:
        self.canvas.look(None)
        placed = any(who.at for who in self._model.fight.in_order())
        self._armed, self._met = None, set(self._model.fight.names)
        self.use("play" if placed else "place")
        self._follow_aim()

    def _meet_newcomers(self) -> None:
        """The next click is meant to place them, and must not paint or erase."""
        fight = self._model.fight
        new = [who for who in fight.in_order() if who.id not in self._met and not who.at]
        self._met.update(fight.names)
        if new and fight.map and self.tool == "paint":
            self._order.select(new[0].id)
            self._take("place")

    def use(self, tool: str) -> None:
        self._take(tool)
        self.reset()

    def _take(self, tool: str) -> None:
        self.tool = tool
        for key, each in self.tools.items():
            each.setChecked(key == tool)
        self._show_brush()
        brush = self.brush.value if tool == "paint" else ""
        self.canvas.drafter = self._drafters.get(brush)
        self.canvas.brush = "" if self.canvas.drafter else brush

    def _show_brush(self) -> None:
        self.brush.setVisible(self.tool == "paint" or self.width() >= _ROOM_FOR_BRUSH)
        self._row.arrange()

    def playing_tool(self, other: bool) -> str:
        """With a blast weapon there are two: the one in use, or the other."""
        return "aim" if self._armed and (self.tool == "aim") != other else "play"

    def toggle_shown(self) -> None:
        self._submitter.enter(steps.Disclose(map=not self._model.fight.map_shown), self.shown)

    def toggle_bands(self) -> None:
        self.sights.show_bands = not self.sights.show_bands
        self._compose()

    def reset(self) -> None:
        self.route.waypoints = []
        self.canvas.cursor_line = None  # the lines may have other numbers now
        for drafter in self._drafters.values():
            drafter.cancel()
        self.pictures.end()
        self.shown.setChecked(self._model.fight.map_shown)
        self.shade()
        who = self._model.fight.active
        if self.tool in _PLAYING and self._map_view and who and who.at and self.isVisible():
            self.canvas.reveal(who.at)

    def shade(self) -> None:
        fight = self._model.fight
        self.route.survey(fight, self.tool == "play")
        self._map_view = view_of_map(fight, self.route.reach) if fight.map else None
        self._compose()
        self._pointed()

    def _terrain(self) -> BattleMap:
        return required_map(self._model.fight)

    def _follow_aim(self) -> None:
        form, fight = self._turn.attack_form, self._model.fight
        who, blasting = form.attacker(), self.sights.blast_radius() is not None
        armed = (who.id, form.weapon.value, fight.round) if who and blasting else None
        if armed != self._armed:
            self._armed = armed
            self.tools["aim"].setVisible(blasting)
            self.tools["play"].setText(_("Go") if blasting else _("Play"))
            self._row.arrange()
            if self.tool in _PLAYING:
                self.use("aim" if blasting else "play")
        if self._map_view and self.sights.outdated():
            self._compose()

    def _compose(self) -> None:
        map_view = self._map_view
        self.sights.follow()
        if map_view is None:
            self.canvas.show_scene(None)
            return
        if trial := self.pictures.trial():
            map_view = replace(map_view, terrain=replace(map_view.terrain, picture=trial))
        scene = Scene(map_view, self.pictures.path())
        if self.tool in _PLAYING:
            scene = self.sights.added_to(scene, self.tool == "aim")
        self.canvas.show_scene(scene)

    def _at(self, cell: Cell | None) -> Combatant | None:
        fight = self._model.fight
        if not (cell and fight.map):
            return None
        grid = fight.map.grid
        here = [w for w in fight.in_order() if w.at and distance(grid, w.at, cell) <= w.radius]
        return min(here, key=lambda who: (who.down, who.radius), default=None)

    def _door(self) -> int | None:
        """The one that a click would work."""
        line = self.canvas.cursor_line
        return (
            line if line is not None and self.tool == "play" and self.doors.at_hand(line) else None
        )

    def _follow_sketch(self) -> None:
        sketch, who = self._model.sketch, self._model.fight.active
        planned = (who.at, *sketch.path) if sketch and sketch.path and who and who.at else ()
        if planned != self.canvas.plan:
            self.canvas.plan = planned
            self.canvas.update()

    def _pointed(self) -> None:
        fight, cell, door = self._model.fight, self.canvas.cursor_cell, self._door()
        path, sketch = self.route.path_to(cell) if door is None else None, None
        drawn = path or (self.route.reach.via if self.route.reach else ())
        self.canvas.path = (
            (fight.active.at, *drawn) if drawn and fight.active and fight.active.at else ()
        )
        self.canvas.lit = None if door is None else self._terrain().lines[door]
        if door is not None:
            words, sketch = self.doors.preview(door)
            self.hint.tell(words, _("Right click: set it at no cost."), DARK.text)
        elif path:
            sketch = self._tell_odds(path)
        elif self.tool == "aim" and fight.map:
            self._compose()
            self.hint.tell(
                self.sights.words(self._map_view, self.width()), self._advice(), DARK.text
            )
        elif fight.map:
            self.hint.tell(self._describe(cell), self._advice())
        # The price of a door would tell the players that it is locked.
        players = self.route.players_sketch(cell, sketch) if door is None else None
        if sketch or players or self._sketching:
            self._model.show_sketches(sketch, players)
        self._sketching = bool(sketch or players)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.hint.fit(self.width())
        self._show_brush()
        self._pointed()

    def _tell_odds(self, path: tuple[Cell, ...]) -> Sketch | None:
        try:
            odds = move_odds(self._model.fight, self._turn.move_form.step(path=path))
        except (BadEntry, Refusal) as error:
            self.hint.say(dotted(metres(len(path)), complaint(error)))
            return None
        self.hint.tell(dotted(metres(len(path)), move_summary(odds)), move_risk(odds), DARK.text)
        return odds.sketch

    def _describe(self, cell: Cell | None) -> str:
        if cell:
            return cell_words(self._model.fight, cell, self._at(cell), self.canvas)
        legend = _("Blue: in reach. Hatched: calls for a save.") if self.route.reach else ""
        return self.pictures.advice() or self.route.no_reach or legend

    def _advice(self) -> str:
        if not self.pictures.ruler.isHidden():
            return _("Mark two crossings of the picture's own grid, if it has one.")
        if self.canvas.drafter:
            return self.canvas.drafter.advice()
        return tool_advice(self.tool, self._order.selected())

    def _enter(self, step: steps.Step, cell: Cell) -> bool:
        entered = self._submitter.enter(step, self.canvas, self._rect_of(cell))
        if entered and self.tool not in _PLAYING:
            self.canvas.setFocus()
        return entered

    def _draw(self, step: steps.Step) -> bool:
        return self._enter(step, self.canvas.cursor_cell or (0, 0))

    def _rect_of(self, cell: Cell) -> QRect:
        return QRect(self.canvas.lens.point(cell).toPoint(), QSize(8, 12))

    def _chosen(self, cell: Cell, waypoint: bool) -> None:
        form, there, path = self._turn.attack_form, self._at(cell), self.route.path_to(cell)
        if self.tool == "place":
            self._place(cell)
        elif self.tool == "aim" or (self._armed and there and not path and self._door() is None):
            self._aim_blast(cell, there)
        elif (door := self._door()) is not None:
            self._order.setFocus()  # where Enter takes an offer
            self.doors.work(door, self._rect_of(cell))
        elif path and waypoint:
            self.route.waypoints.append(path)
            self.shade()
        elif path:
            self._move(path)
        elif there is None:
            text = self.route.no_reach or self._out_of_reach()
            self._submitter.bubble.point_at(self.canvas, text, part=self._rect_of(cell))
        elif there is not form.attacker() and form.isEnabled():
            self._turn.close_prompt()
            form.aim.aim_at(there)
            form.die.begin()

    def _out_of_reach(self) -> str:
        line = self.canvas.cursor_line
        if line is not None and self._terrain().lines[line].door:
            return _("Move next to the door first. A right click sets it at no cost.")
        return _("Out of reach. The shaded cells are those that can be reached.")

    def _move(self, path: tuple[Cell, ...]) -> None:
        """A blast weapon stays chosen, ready to be aimed from where the move ends."""
        form, before = self._turn.attack_form, self._model.fight
        way = form.weapon.value if self._armed else None
        with self._submitter.reading(self.canvas):
            self._enter(self._turn.move_form.step(path=path), path[-1])
        after = self._model.fight
        if way and after is not before and after.active_id == before.active_id:
            self._armed = None
            form.aim.take_way(way)

    def _aim_blast(self, cell: Cell, there: Combatant | None) -> None:
        form = self._turn.attack_form
        if self._model.referee.roll is None:
            self._turn.close_prompt()
            someone = there and there.at == cell and not there.down and there is not form.attacker()
            form.aim.aim_at(there if there and someone and not there.radius else cell)
            self._take("aim")
            self.route.waypoints = []
            self.shade()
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
        if (who := self._at(start)) and who.at:
            x, y = offset(start, end)
            self._enter(
                steps.Set(who=who.name, at=within_limits((who.at[0] + x, who.at[1] + y))), end
            )

    def _painted(self, cells: tuple[Cell, ...]) -> None:
        self._enter(steps.Paint(cells, self.brush.value), cells[-1])

    def _step_back(self) -> bool:
        """Drop the line that is begun, or the last waypoint."""
        if self.canvas.drafter and self.canvas.drafter.cancel():
            self.canvas.update()
        elif self.route.waypoints:
            self.route.waypoints.pop()
            self.shade()
        else:
            return False
        return True

    def _asked(self) -> None:
        cell, line = self.canvas.cursor_cell, self.canvas.cursor_line
        if not self._step_back() and cell and line is not None:
            self.doors.show_menu(line, self._rect_of(cell))
