"""The ways in which a board's cells are laid out in text: as lists, tables and drawings."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from string import ascii_lowercase

_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([^\s,;'"\[\]()]+)""")
_LIST = re.compile(r"[\[(].*[\])]", re.DOTALL)
_AROUND_A_LIST = re.compile(r"""^.*["']rows["']: *(?=\[)|(?<=\]),\s*(dtype=|["']\w+["']:).*""")
_UPRIGHT = re.compile("[\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551\xa6]")
_BOX = re.compile("[\u2500-\u257f]")
_RULE = re.compile(r"[-+=|:_ ]*")
_SURE_RULE = re.compile(r"[-+=|:_ ]*(--|__|[+=:])[-+=|:_ ]*")
_PROSE = re.compile(r"(?=[a-z]{2})[xob]*[ac-np-wyz]", re.IGNORECASE)
_LABELS = (
    re.compile(r"^[\s|]*(\d+|[a-z])(?![a-z])[:),;\t]?", re.IGNORECASE),
    re.compile(r"(?<![a-z\d])(\d+|[a-z])\s*$", re.IGNORECASE),
)
_RESULT = re.compile(r"[,;\t]\s*(positive|negative|true|false)\s*$", re.IGNORECASE | re.MULTILINE)

_SPLITTERS: tuple[Callable[[str], list[str]], ...] = (
    lambda line: [cell.strip() for cell in line.split("|")],
    lambda line: [cell.strip(" '\"") for cell in re.split("[,;\t]", line)],
    list,
    lambda line: re.findall(r"[^\s|,]", line),
    lambda line: re.findall(r"\[(.?)\]", line),
    lambda line: re.findall(r"[^\s|,\[\]()]", line),
    str.split,
    lambda line: [re.sub("^_(.)_$", r"\1", cell.strip()) for cell in line.split("|")],
)


def layouts(text: str, width: int, height: int) -> Iterator[list[str]]:
    """Each way to find `height` rows of `width` cells in the text, as one list of cells."""
    text = _RESULT.sub("", _UPRIGHT.sub("|", re.sub(r"(?<=\|)/$", "", text)))
    for cells in _flat(text, width, height):
        if len(cells) == width * height:
            yield cells
    for lines in _line_sets(text, height):
        for bare in _unlabelled(lines) if len(lines) == height else ():
            for split in _SPLITTERS:
                rows = _unframed([split(line) for line in bare], width)
                if all(len(row) == width for row in rows):
                    yield list(chain.from_iterable(rows))


def _flat(text: str, width: int, height: int) -> Iterator[list[str]]:
    """The cells of a list in Python, JSON or numpy, or of a single row of all the cells."""
    if listed := _LIST.search(_AROUND_A_LIST.sub("", text.replace("\n", " "))):
        inner = re.findall(r"[\[(]([^\[\]()]*)[\])]", listed[0])
        rows = [["".join(item) for item in _ITEM.findall(row)] for row in inner]
        if len(rows) == 1 or {len(row) for row in rows} == {width}:
            yield list(chain.from_iterable(rows))
        if len(rows) == 1 and {len(row) for row in rows[0]} == {width}:
            yield list("".join(rows[0]))
        if {row.count(",") for row in inner} == {width - 1}:
            yield ",".join(inner).split(",")
    lines = [line for line in text.split("\n") if line.strip(",; ") and not _is_prose(line)]
    if len(lines) == 1:
        yield from (lines[0].split("|"), re.split("[,;\t]", lines[0].replace('"', "")))
        # A single space between marks is more likely a gap than an empty cell.
        if re.fullmatch("(?=.*(^ | $|  ))[xo ]+", lines[0], re.IGNORECASE):
            yield list(lines[0])
    pieces = re.findall(r"[^\s/|,;]+", text)
    yield list(pieces[0]) if len(pieces) == 1 else pieces


def _line_sets(text: str, height: int) -> Iterator[list[str]]:
    """Each guess at which pieces of the text are the rows."""
    lines = [line for line in text.split("\n") if line.strip() and not _BOX.search(line)]
    if len(lines) > height:
        lines = [line for line in lines if not _is_prose(line)]
    yield _without_headings(lines, height)
    yield _without_headings([line for line in lines if not _SURE_RULE.fullmatch(line)], height)
    if all(_RULE.fullmatch(line) for line in lines[1::2]):
        yield lines[::2]
    yield text.strip("\n").split("\n")
    yield re.split(r"[/|\n]", text.strip("\n"))
    for separator in (r"[/\n;]", r"[|,]", r"\s"):
        yield [part for part in re.split(separator, text.strip("'\"\n")) if part.strip()]


def _is_prose(line: str) -> bool:
    return bool(_PROSE.search(re.sub("None|null|nan", "", line)))


def _without_headings(lines: list[str], height: int) -> list[str]:
    """Without the lines above and below that name the columns, or are a table's empty rows."""

    def is_heading(line: str) -> bool:
        names = "".join(re.findall(r"[^\W_]", line)).lower().lstrip("xy")
        return names.startswith(("01", "12", "ab")) or not line.strip(",;\t ")

    first, last = 0, len(lines)
    while last - first > height and not lines[last - 1].strip(",;\t "):
        last -= 1
    while last - first > height and is_heading(lines[first]):
        first += 1
    while last - first > height and is_heading(lines[last - 1]):
        last -= 1
    return lines[first:last]


def _unlabelled(lines: list[str]) -> Iterator[list[str]]:
    """The lines as they are, and without the names of the rows at their left and right."""
    yield lines
    runs = [[str(n + first) for n in range(len(lines))] for first in (0, 1)]
    runs.append(list(ascii_lowercase[: len(lines)]))
    for label in _LABELS:
        names = [found[1].lower() if (found := label.search(line)) else "" for line in lines]
        if names in runs or names[::-1] in runs:
            yield (lines := [label.sub("", line) for line in lines])


def _unframed(rows: list[list[str]], width: int) -> list[list[str]]:
    """Without the empty pieces that a border leaves at the ends of each row."""
    if all(len(row) > width and not row[0] for row in rows):
        rows = [row[1:] for row in rows]
    return [row[:width] if not any(row[width:]) else row for row in rows]
