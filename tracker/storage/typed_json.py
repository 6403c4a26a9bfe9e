"""JSON that people write, read into typed values, with complaints in the user's language."""

import json
import re
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec

from tracker.rules.state.values import MAX_DICE, MAX_NAME
from tracker.storage.files import FileError, not_text, read_bytes
from tracker.text.language import N_, _

T = TypeVar("T")

# Parsing costs memory by the value and not by the byte, so values are counted first.
MAX_VALUES = 2_000_000
_KINDS = {
    "int": N_("a whole number"),
    "float": N_("a number"),
    "str": N_("text"),
    "bool": N_("true or false"),
    "array": N_("a list"),
    "object": N_("an object"),
    "null": N_("null"),
}
# msgspec's complaints, and ours in its style.
_COMPLAINTS = {
    r"Object contains unknown field `(.*)`": N_("the key “{0}” is not known"),
    r"Object missing required field `(.*)`": N_("the key “{0}” is missing"),
    r"Invalid (?:enum )?value (.*)": N_("{0} is not one of the allowed values"),
    r"Expected `\w+` >= (.*?)(?:\.0)?": N_("expected {0} or more"),
    r"Expected `\w+` <= (.*?)(?:\.0)?": N_("expected {0} or less"),
    r"Expected `\w+` of length <= (.*)": N_("longer than the limit of {0}"),
    r"Expected `array` of length >= .*": N_("the list is empty"),
    r"Expected `array` of length (\d+).*": N_("expected a list of length {0}"),
    r"Expected `str` matching regex .*png.*": N_("this is not the name of a stored picture"),
    r"Expected `str` matching regex .*": N_("expected a name: one line, and not blank"),
    r"More loaded than .*": N_("more is loaded than the magazine holds"),
    r"A blast with a burst": N_("a weapon with a blast cannot have a burst"),
    r"Name used twice `(.*)`": N_("the name “{0}” is used twice"),
    r"Only one of `(.*)` and `(.*)`": N_("give “{0}” or “{1}”, and not both"),
    r"`(.*)` goes only with `(.*)`": N_("“{0}” goes only with “{1}”"),
    r"Number out of range": N_("the number is too large"),
}


def dice_expected() -> str:
    text = _("dice such as 2d6+1, at most {n} of them, with at most {n} sides")
    return text.format(n=MAX_DICE)


def read_own(path: Path, megabytes: int) -> Any:
    """The program's own files are Unicode: a guess could take unusual names for cp1251."""
    data = read_bytes(path, megabytes)
    try:
        return parse(data.decode(json.detect_encoding(data)), path)
    except UnicodeDecodeError:
        raise not_text(path) from None


def check_values(text: str, file: object) -> None:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise FileError(file, _("more values than the limit of {n}").format(n=MAX_VALUES))


def parse(text: str, file: object) -> Any:
    check_values(text, file)

    def no_constant(name: str) -> NoReturn:
        strings = r'"[^"\\]*(?:\\.[^"\\]*)*"'
        at = next(m.start() for m in re.finditer(f"{strings}|({name})", text) if m[1])
        cause = _("{value} is not a number").format(value=name)
        raise FileError(file, cause, line_place(text.count("\n", 0, at) + 1))

    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        if len(result) < len(pairs):
            seen: set[str] = set()
            for key, _value in pairs:
                if key in seen:
                    raise FileError(file, _("the key “{0}” is given twice").format(key[:MAX_NAME]))
                seen.add(key)
        return result

    try:
        data = json.loads(
            text, parse_constant=no_constant, parse_float=_number, object_pairs_hook=no_repeats
        )
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 12].strip()
        cause = _("not valid JSON near “{text}”") if found else _("the JSON ends too soon")
        place = _("line {line}, column {column}").format(line=error.lineno, column=error.colno)
        raise FileError(file, cause.format(text=found), place) from None
    except RecursionError:
        raise FileError(file, _("the JSON is nested too deeply")) from None
    except UnicodeEncodeError:
        raise FileError(file, _("a \\u escape stands for half a character")) from None
    except ValueError:
        raise FileError(file, _("the number is too large")) from None
    return data


def line_place(line: int) -> str:
    return _("line {n}").format(n=line)


def _number(text: str) -> float | int:
    """8.0 is as good as 8."""
    value = float(text)
    return int(value) if value.is_integer() else value


def convert(data: Any, kind: type[T], file: object) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        complaint, _at, path = str(error).partition(" - at `")
        path = path.rpartition("$")[2].strip("`.")
        if step := re.match(r"steps\[(\d+)\]", path):
            path = _("step {n} ({path})").format(n=int(step[1]) + 1, path=path)
        raise FileError(file, explain(complaint), path or _("top level")) from None


def explain(complaint: str) -> str:
    if types := re.fullmatch(r"Expected `(.*)`, got `(.*)`", complaint):
        wanted = [kind for kind in types[1].split(" | ") if kind != "null"]
        return _("expected {wanted}, found {found}").format(
            wanted=" / ".join(_(_KINDS.get(kind, kind)) for kind in wanted),
            found=_("a fraction") if types[2] == "float" else _(_KINDS.get(types[2], types[2])),
        )
    if bad := re.fullmatch(r"Bad dice `(.*)`", complaint, re.DOTALL):
        return _("expected {wanted}, found {found}").format(
            wanted=dice_expected(), found=f"“{bad[1]}”"
        )
    for pattern, message in _COMPLAINTS.items():
        if match := re.fullmatch(pattern, complaint, re.DOTALL):
            return _(message).format(*(part[:MAX_NAME] for part in match.groups()))
    return complaint[:MAX_NAME]
