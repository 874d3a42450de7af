"""What one cell looks like: a value, a missing value or a word."""

import re
from typing import Any, Literal

Kind = Literal["value", "missing", "word"]

# A dash is not here: accountants write it for zero.
MISSING = frozenset(
    spelling
    for word in ("", ".", "..", "NA", "N/A", "N.A.", "#N/A", "<NA>", "NaN", "NaT", "Null", "None")
    for spelling in (word, word.lower(), word.upper())
)
TRUTHS = {"true": "1", "false": "0"}
UNITS = "$€£¥₹%"
"""Symbols that may stand beside every number of a column."""

_SPACERS = " '\u2019"
# Typographic minus signs and spaces, and the full-width forms.
_TO_ASCII = str.maketrans("\u2212\u2013\xa0\u202f\u2009", "--   ") | {
    code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)
}


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    group = f"[{thousands}{_SPACERS}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


NUMBER_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
"""A number, by its decimal mark."""

TO_PLAIN_NUMBER = {
    ".": str.maketrans("", "", f",{_SPACERS}"),
    ",": str.maketrans(",", ".", f".{_SPACERS}"),
}

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR, _ANY_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)"
_MONTH, _DAY = r"(?P<month>\d\d?)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_CLOCK = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)?)?"
)
ZONE = r" ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)"
ISO_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:{ZONE})?)?")
DATE_PATTERNS = [ISO_DATE] + [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{_CLOCK}",
        rf"(?P<first>\d\d?)[-/.] ?(?P<other>\d\d?)[-/.] ?{_ANY_YEAR}{_CLOCK}",
        rf"{_DAY}[-/. ]*{_MONTH_NAME}[-/, ]*{_ANY_YEAR}{_CLOCK}",
        rf"{_MONTH_NAME}[-/ ]{_DAY}[-/, ]+{_ANY_YEAR}{_CLOCK}",
        rf"{_YEAR}[-/ ]{_MONTH_NAME}[-/ ]{_DAY}{_CLOCK}",
        rf"{_YEAR}[-/:. ]?Q(?:tr)?(?P<quarter>\d)",
        rf"Q(?P<quarter>\d)[-/' ]*{_ANY_YEAR}",
        rf"(?P<quarter>\d)Q[-/' ]*{_ANY_YEAR}",
        rf"{_YEAR}[- ]?W(?P<week>\d\d?)",
        rf"{_YEAR}(?:[-/]|[- ]?M){_MONTH}",
        rf"{_MONTH}[-/]{_YEAR}",
        rf"{_MONTH_NAME}[-/,' ]*{_ANY_YEAR}",
        rf"{_YEAR}[-/ ]?{_MONTH_NAME}",
    )
]
"""Dates that cannot be taken for numbers. `first` and `other` are a day and a month."""


def bare_number(text: str) -> str:
    """A number without its unit, and with an ordinary minus for any other way to write one."""
    text = text.translate(_TO_ASCII).strip(f"{UNITS} ")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    if text.startswith("-"):
        return "-" + text[1:].strip(f"{UNITS} ")
    return TRUTHS.get(text.lower(), text)


def decimal_marks(text: str) -> list[str]:
    """The decimal marks with which `text` reads as a number."""
    bare = bare_number(text)
    return [mark for mark, pattern in NUMBER_PATTERNS.items() if pattern.fullmatch(bare)]


def date_pattern(text: str) -> re.Pattern[str] | None:
    """The form of date that `text` has, if any."""
    return next((pattern for pattern in DATE_PATTERNS if pattern.fullmatch(text)), None)


def kind_of(cell: Any) -> Kind:
    """Numbers and dates are values."""
    if not isinstance(cell, str):
        return "value"
    text = cell.strip()
    if text in MISSING:
        return "missing"
    is_value = NUMBER_PATTERNS["."].fullmatch(text) or decimal_marks(text) or date_pattern(text)
    return "value" if is_value else "word"
