"""A table of units, as CSV or TSV: name, size, quality, defense, cost, weapons and rules."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from lonegeneral.armies.assembly import Warnings, typed_equipment
from lonegeneral.armies.guesses import Found, arranged, read_equipment
from lonegeneral.armies.model import Army, LimitCounter, Reading, Unit
from lonegeneral.armies.names import plain, split_count, tidy_name
from lonegeneral.engine.errors import InputError
from lonegeneral.engine.text import listing, quote

REQUIRED = ("name", "size", "quality", "defense", "cost")

_TITLES = {
    title: column
    for column, titles in {
        "name": "name unit unitname squad",
        "size": "size models modelcount unitsize",
        "quality": "quality qua qual q",
        "defense": "defense defence def d",
        "cost": "cost points pts pointcost pointscost",
        "weapons": "weapons weapon equipment",
        "rules": "rules rule specialrules special traits",
        "copies": "copies",
    }.items()
    for title in titles.split()
}
_HEADER_WITHIN = 200
_NUMBER = re.compile(
    r"'?(?:Q|D|Qua|Def)? ?\+?([1-9][0-9]{0,2}(?:[,.' ][0-9]{3}){1,3}|[0-9]{1,30})(?:[.,]0{1,2})?"
    r" ?(?:\+|pts?\.?|points|models?)?",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,9})?[eE]\+0?[0-9]")
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum)(?: points| cost)?:?", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Where a table's header is, and what divides its cells."""

    line: int
    delimiter: str


def find_table(text: str) -> Layout | None:
    """The header row: the first that names at least three of the columns."""
    for number, line in enumerate(islice(io.StringIO(text), _HEADER_WITHIN)):
        for delimiter in "\t;,|":
            if len({_column(cell) for cell in line[:2000].split(delimiter)} - {""}) >= 3:
                return Layout(number, delimiter)
    return None


def read_table(text: str, layout: Layout, name: str) -> Reading:
    lines = io.StringIO(text)
    table = _Table()
    for number, line in enumerate(islice(lines, layout.line), 1):
        if not re.fullmatch(r'[\s,;|"]*|sep=.\s*|```\w*\s*', line):
            table.warnings.skipped(number, line)
    rows = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True)
    number = layout.line + 1
    try:
        for row in rows:
            try:
                if "".join(row).strip():  # a sheet can end in a million empty rows
                    table.take(number, [plain(cell).strip() for cell in row])
            except InputError as error:
                shown = quote(layout.delimiter.join(row), 160)
                raise InputError(f"Line {number}, {shown}: {error}") from None
            number = layout.line + rows.line_num + 1
    except csv.Error:
        raise InputError(f"Line {number} has a cell that is too long, or an open quote.") from None
    if not table.units:
        raise InputError("This table has a header, but no units below it.")
    units, guesses = arranged(table.units)
    return Reading(Army(name, units), table.warnings.all(), guesses=guesses)


class _Table:
    def __init__(self) -> None:
        self.columns: list[str] = []
        self.units: list[Found] = []
        self.warnings = Warnings()
        self.limits = LimitCounter()

    def take(self, number: int, row: list[str]) -> None:
        if not self.columns:
            self._header(row)
            return
        if not "".join(row).strip("-:`"):
            return
        if len(row) == 1 and len(re.findall(r"[,;\t] ?[0-9]", row[0])) >= 3:
            raise InputError("Its cells are not divided in the same way as the header's.")
        cells = dict.fromkeys(_TITLES.values(), "") | dict(zip(self.columns, row, strict=False))
        has_stats = any(cells[column] for column in ("quality", "defense"))
        if _column(cells["quality"]) == "quality":
            return  # the header again, as on each printed page
        if any(map(_TOTAL.fullmatch, [cells["name"]] if has_stats else row)):
            self.warnings.add(f"Skipped line {number}, a total: {quote(' '.join(row))}")
        elif has_stats or any(c.isdigit() for c in cells["size"] + cells["cost"]):
            self._unit(row, cells)
        else:
            self.warnings.skipped(number, " ".join(row))

    def _header(self, row: list[str]) -> None:
        self.columns = [_column(cell) for cell in row]
        if missing := [column for column in REQUIRED if column not in self.columns]:
            raise InputError(
                f"The table has no {listing(missing, 'or')} column. It needs "
                f"{listing(REQUIRED)}, and may have weapons and rules."
            )
        for cell, column in zip(row, self.columns, strict=True):
            if column and self.columns.count(column) > 1:
                raise InputError(f"The table has two columns for {column}. Keep one.")
            if cell and not column:
                self.warnings.add(f"Skipped the column {quote(cell)}.")

    def _unit(self, row: list[str], cells: dict[str, str]) -> None:
        if any(row[len(self.columns) :]):
            raise InputError("It has more cells than the header. Put a cell with commas in quotes.")
        copies, name = split_count(cells["name"])
        if cells["copies"]:
            copies = _number(cells, "copies")
        if copies == 0:
            raise InputError("A unit needs 1 or more copies.")
        size, quality, defense, cost = (_number(cells, column) for column in REQUIRED[1:])
        rules, weapons = (cells[column].replace(";", ",") for column in ("rules", "weapons"))
        bare = Unit(tidy_name(name, "unit"), size, quality, defense, cost)
        unit, guesses = read_equipment(bare, typed_equipment(size, rules, weapons), size)
        self.limits.add(unit, copies or 1)
        self.units += [(unit, guesses)] * (copies or 1)


def _column(title: str) -> str:
    return _TITLES.get(re.sub(r"\([^()]*\)|[\W_]", "", title).lower(), "")


def _number(cells: dict[str, str], column: str) -> int:
    cell = unicodedata.normalize("NFKC", cells[column])
    if _EXPONENT.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    match = _NUMBER.fullmatch(cell)
    if not match:
        raise InputError(f"The {column} must be a whole number, not {quote(cells[column])}.")
    return int(re.sub("[,.' ]", "", match[1]))
