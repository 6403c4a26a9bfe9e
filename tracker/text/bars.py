"""An AP bar with its labels, ready to draw."""

from tracker.rules.queries.bar import Bar
from tracker.rules.state.timeline import MOVE_LANE, Span
from tracker.rules.state.values import Value
from tracker.text.language import _
from tracker.text.names import action_name, mode_manner, posture_phrase
from tracker.text.numbers import metres, number


class Segment(Value):
    lane: str  # act, move or lost
    start: float
    end: float
    labels: tuple[str, ...]  # longest first: draw the first that fits
    dashed: bool = False


class Lanes(Value):
    ap: int
    left: int
    segments: tuple[Segment, ...]


def lanes(bar: Bar) -> Lanes:
    segments = [_segment(span, False) for span in bar.spans]
    segments += [_segment(span, True) for span in bar.dashed if span.end > span.start]
    if bar.lost:
        text = _("fell: {n} lost") if bar.fell else _("stumbled: {n} lost")
        labels = text.format(n=bar.lost), _("{n} lost").format(n=bar.lost), number(-bar.lost)
        segments.append(Segment("lost", bar.ap - bar.lost, bar.ap, labels))
    return Lanes(bar.ap, bar.left, tuple(segments))


def ap_left_words(bar: Lanes) -> str:
    return _("{left} of {ap} AP left").format(left=bar.left, ap=bar.ap)


def _segment(span: Span, dashed: bool) -> Segment:
    lane = "move" if span.kind in MOVE_LANE else "act"
    labels = _labels(span)
    if lane == "act" and span.penalty:
        labels = (*(f"{label} {number(span.penalty)}" for label in labels), number(span.penalty))
    return Segment(lane, float(span.start), float(span.end), labels, dashed)


def _labels(span: Span) -> tuple[str, ...]:
    match span.kind:
        case "move":
            distance = metres(span.metres)
            return f"{distance} {mode_manner(span.what)}", distance, str(span.metres)
        case "posture":
            return (posture_phrase(span.what),)
        case "care":
            return (_("care"),)
        case "reload":
            return _("reloading"), _("reload")
        case "action":
            return action_name(span.what), action_name(span.what, short=True)
    kind = {
        "shot": _("shot"),
        "strike": _("blow"),
    }.get(span.kind, _("action"))
    return (span.what, kind) if span.what else (kind,)
