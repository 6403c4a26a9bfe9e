"""Attacking, on the move or not, with the odds before the roll."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from tracker.rules.engine import steps
from tracker.rules.mechanics.distances import remembered
from tracker.rules.mechanics.slots import moving_now
from tracker.rules.queries.preview import Sketch, attack_odds, move_odds, odds_after_stopping
from tracker.rules.state.dice import D20
from tracker.rules.state.fight import Combatant, Fight
from tracker.rules.state.refusal import Refusal
from tracker.rules.state.values import MAX_AP, MAX_BURST
from tracker.text import odds as words
from tracker.text.language import _
from tracker.text.numbers import percent
from tracker.ui.kit.fields import BadEntry, NameField, NumberField
from tracker.ui.kit.theme import DARK
from tracker.ui.kit.widgets import Choice, button, chip, column, frame, heading, row, tip
from tracker.ui.submitter import Submitter, complaint
from tracker.ui.turn.form import Form, Readout
from tracker.ui.turn.move_form import MoveForm


class AttackForm(Form):
    aimed = Signal()

    def __init__(self, submitter: Submitter, move_form: MoveForm) -> None:
        super().__init__(submitter)
        self._move_form = move_form
        self.ambusher: int | None = None
        self._with_a_move = False
        self._title = heading(_("Attack"), "A")
        self.on_the_move = chip(_("On the move"), self.edited)
        self.sniper = chip(_("Sniper"), self._toggle_sniper, _("Enter its extra AP and its bonus"))
        self.more = chip(_("More"), self._show_more, _("Extra AP, and the GM's word on the result"))
        self.weapon = Choice(_("Weapon"), least=4)
        self.target = Choice(_("Target"), least=4)
        self.distance = NumberField(_("Distance"), 0, unit=_("m"))
        self.distance.setFixedWidth(66)
        self.moving = NumberField(_("While moving"), 1, caption=_("While moving"), unit=_("m"))
        self.modifier = NumberField(_("Modifier"), caption=_("Modifier"))
        self.extra_ap = NumberField(_("Extra AP"), -MAX_AP, MAX_AP, caption=_("+AP"))
        self.hits = NumberField(_("Hits, by the GM's word"), 0, MAX_BURST, caption=_("Hits"))
        self.damage = NumberField(_("Damage, by the GM's word"), 0, caption=_("Damage"))
        self.reason = NameField(_("What the modifier is for"), _("cover, light…"))
        self.die = NumberField(_("d20 thrown"), D20.least, D20.most, hint=_("d20 thrown, or empty"))
        self.roll = button(f"{_('Roll')}   Enter", self.send, "primary")
        self.terms, self.chance, self.outlook = Readout(4), Readout(1, 20, bold=True), Readout(2)
        self.distance.spares_keys = self.die.spares_keys = True
        self._more = frame(row(self.extra_ap, self.hits, self.damage, self.reason, spacing=4))
        for short in (self.extra_ap, self.hits, self.damage):
            short.setMaximumWidth(short.minimumWidth())
        last = row(self.die, self.roll, spacing=4)
        last.setStretch(0, 1)
        last.setStretch(1, 1)
        self.setLayout(
            column(
                row(self._title, None, self.on_the_move, self.sniper, self.more, spacing=4),
                row(self.weapon, self.target, self.distance, spacing=4),
                row(self.moving, self.modifier, spacing=4),
                self._more,
                self.terms,
                self.chance,
                self.outlook,
                last,
                spacing=4,
            )
        )
        self._numbers = self.moving, self.modifier, self.extra_ap, self.hits, self.damage, self.die
        for field in (self.distance, self.reason, *self._numbers):
            field.textEdited.connect(self.edited)
        self.weapon.currentIndexChanged.connect(self.edited)
        self.target.currentIndexChanged.connect(self._retarget)
        move_form.metres.textChanged.connect(self.refresh)

    def attacker(self) -> Combatant | None:
        fight = self.submitter.model.fight
        return fight.combatants.get(self.ambusher or 0) or fight.active

    def reset(self) -> None:
        """Back to the attacker's last shot."""
        fight, who = self.submitter.model.fight, self.attacker()
        for field in self._numbers:
            field.put(None)
        self.reason.clear()
        self.sniper.setChecked(False)
        self.more.setChecked(False)
        self._show_more()
        self.moving.setEnabled(self.ambusher is None)
        self._title.setText(f"{(_('Ambush') if self.ambusher else _('Attack')).upper()}   A")
        self.on_the_move.setChecked(bool(who and moving_now(who)))
        self.weapon.offer({each.name: each.name for each in who.weapons} if who else {})
        others = [each for each in fight.in_order() if each is not who] or fight.in_order()
        self.target.offer({each.id: each.name for each in others})
        if who:
            last = who.last_aim
            self.weapon.choose(last.weapon if last else who.weapons and who.weapons[0].name)
            self.target.choose(_likely_target(fight, who, last.target if last else None).id)
        self._recall_distance()
        self.refresh()

    def _recall_distance(self) -> None:
        model, who = self.submitter.model, self.attacker()
        target = model.fight.combatants.get(self.target.value)
        by_hand = who and target and not (model.fight.map and who.at and target.at)
        known = remembered(model.fight, who, target) if who and target and by_hand else None
        self.distance.put(known.metres if known else None)
        self.distance.setModified(False)
        if self.distance.hasFocus():
            self.distance.selectAll()

    def _retarget(self) -> None:
        if not self.distance.isModified():
            self._recall_distance()
        self.edited()

    def begin(self) -> None:
        if self._metres() is self._move_form.metres:
            self.moving.setText(self._move_form.metres.text())
            self._move_form.metres.clear()
            self._move_form.refresh()
        self.distance.begin()
        self.refresh()

    def aim_at(self, target: Combatant) -> None:
        self.target.choose(target.id)
        self.distance.clear()
        self.die.begin()
        self.refresh()

    def _show_more(self) -> None:
        self._more.setVisible(self.more.isChecked())
        self.outlook.setVisible(not self.more.isChecked())

    def _toggle_sniper(self) -> None:
        if self.sniper.isChecked():
            self.more.setChecked(True)
            self._show_more()
            self.extra_ap.begin()
        self.edited()

    def step(self) -> steps.Attack:
        fight, who, die = self.submitter.model.fight, self.attacker(), self.die.value()
        return steps.Attack(
            fight.names.get(self.target.value, ""),
            self.distance.value(),
            self.weapon.value,
            self.on_the_move.isChecked(),
            self.modifier.value() or 0,
            self.reason.value(),
            self.extra_ap.value() or 0,
            self.sniper.isChecked(),
            self.hits.value(),
            self.damage.value(),
            who.name if who and self.ambusher else None,
            dice=() if die is None else (die,),
        )

    def _metres(self) -> NumberField | None:
        """Metres waiting in the move form count too: the turn is a move and a shot at once."""
        return next((each for each in (self.moving, self._move_form.metres) if each.text()), None)

    def _move(self) -> steps.Move | None:
        metres = self._metres()
        return self._move_form.step(metres.required()) if metres else None

    def send(self) -> None:
        with self.submitter.reading(self.distance):
            attack, move = self.step(), self._move()
            if move is None:
                self.submitter.enter(attack, self.distance)
                return
            # Neither is entered unless both can be.
            attack_odds(move_odds(self.submitter.model.fight, move).after, attack)
            self.submitter.enter(move, self.moving, following=attack)

    def check_sent(self) -> None:
        if self.moving.text():
            text = _("This attack is not entered yet: Enter makes it, and Esc drops it.")
            raise BadEntry(self.moving, text)

    def preview(self) -> Sketch | None:
        if self._with_a_move != bool(self._metres()):
            self._with_a_move, who = not self._with_a_move, self.attacker()
            self.on_the_move.setChecked(self._with_a_move or bool(who and moving_now(who)))
        self.aimed.emit()
        fight = self.submitter.model.fight
        try:
            attack, move = replace(self.step(), dice=()), self._move()
            walked = move_odds(fight, move) if move else None
            fight = walked.after if walked else fight
            odds = attack_odds(fight, attack)
        except (BadEntry, Refusal) as error:
            self.terms.say(complaint(error), DARK.red if self.engaged() else DARK.muted)
            self.chance.put([])
            self.outlook.put([])
            self.distance.setPlaceholderText("")
            return None
        self.distance.setPlaceholderText(
            "" if odds.shot.distance is None else str(odds.shot.distance)
        )
        self.terms.put(words.attack_rows(odds))
        for readout in (self.terms, self.chance):
            readout.setToolTip(tip(words.attack_sum(odds)))
        self.chance.put(
            [(words.face_needed(odds), percent(odds.victims[0].chance))], DARK.text, DARK.amber
        )
        aside = ""
        if odds.wall:
            aside = _("A wall is in the line of fire: the GM rules on it")
        elif attack.on_the_move:
            aside = words.stopping_words(odds_after_stopping(fight, attack))
        self.outlook.put(
            [(words.attack_outlook(odds), ""), (aside, "")], DARK.red if odds.wall else DARK.muted
        )
        return Sketch(
            odds.sketch.who, (*(walked.sketch.spans if walked else ()), *odds.sketch.spans)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down in any field change the target, passing over the fallen."""
        ways: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        if event.key() in ways and self.target.count():
            fight, targets = self.submitter.model.fight, self.target.values()
            now, count = self.target.currentIndex(), len(targets)
            onward = [(now + ways[event.key()] * n) % count for n in range(1, count + 1)]
            self.target.setCurrentIndex(
                min(onward, key=lambda at: fight.combatants[targets[at]].down)
            )
        else:
            super().keyPressEvent(event)


def _likely_target(fight: Fight, who: Combatant, last: int | None) -> Combatant:
    def unlikely(each: Combatant) -> tuple[bool, ...]:
        new = each.id != last
        return each is who, new and each.side == who.side, each.down, new, each.hidden

    return min(fight.in_order(), key=unlikely)
