"""The odds of an attack, and what the GM should know before it is rolled."""

from PySide6.QtWidgets import QWidget

from tracker.rules.queries.preview import AttackOdds, MoveOdds
from tracker.text import odds as words
from tracker.text.language import _
from tracker.text.names import capital, listed
from tracker.text.numbers import percent
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import column, tip
from tracker.ui.turn.form import Readout

_VICTIMS_LISTED = 8


class AttackReadout(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.terms, self.chance, self.outlook = Readout(2), Readout(1, 20, bold=True), Readout(1)
        self.setLayout(column(self.terms, self.chance, self.outlook, spacing=3))

    def complain(self, text: str, loudly: bool) -> None:
        self.terms.make_room(3)
        self.terms.say(text, DARK.red if loudly else DARK.muted)
        self.chance.put([])
        self.outlook.put_lines([])
        self.setToolTip("")

    def show_odds(
        self,
        odds: AttackOdds,
        names: dict[int, str],
        move: MoveOdds | None,
        caution: str,
        aside: str,
    ) -> None:
        """`aside` is told only if there is room."""
        lines: list[tuple[str, str, str]] = []
        if odds.out_of_reach or not odds.victims:
            self.complain(words.reach_warning(odds) if odds.out_of_reach else "", True)
            verdict = _("Out of reach") if odds.out_of_reach else _("Nobody is caught")
            self.chance.put([(verdict, "")], DARK.red)
        else:
            first, ink = odds.victims[0], DARK.red if odds.friends else DARK.text
            rows = words.attack_rows(odds)
            self.terms.make_room(-(-len(rows) // 2))
            self.terms.put(rows)
            self.chance.put(
                [(words.face_needed(first.needs), percent(first.chance))], ink, DARK.amber
            )
            self.setToolTip(tip(words.attack_sum(odds, first)))
            lines += _outcomes(odds, names)
        if odds.friends:
            friends = listed([names[each] for each in odds.friends], 3)
            lines.append((_("Their own side: {names}").format(names=friends), "", DARK.red))
        if odds.wall:
            lines.append((_("A wall is in the line of fire: the GM rules on it"), "", DARK.red))
        if move and move.dc is not None:
            lines.append((words.move_risk(move), "", DARK.amber))
        if caution:
            lines.append((caution, "", DARK.amber))
        if costs := words.attack_costs(odds):
            lines.append((capital(costs), "", DARK.muted))
        if aside and len(lines) < 3 and not odds.out_of_reach:
            lines.append((aside, "", DARK.muted))
        self.outlook.put_lines(lines + [("", "", DARK.muted)] * (len(lines) == 1))


def _outcomes(odds: AttackOdds, names: dict[int, str]) -> list[tuple[str, str, str]]:
    if odds.shot.weapon.blast is None:
        return [(words.attack_outlook(odds.victims[0]), "", DARK.muted)]
    lines = [
        (
            names[v.who],
            words.victim_outlook(odds, v),
            DARK.red if v.who in odds.friends else DARK.text,
        )
        for v in odds.victims[:_VICTIMS_LISTED]
    ]
    if rest := len(odds.victims[_VICTIMS_LISTED:]):
        lines.append((_("and {n} more").format(n=rest), "", DARK.muted))
    return lines
