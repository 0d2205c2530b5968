"""Finds the columns that time, count or identify a table's rows, and so measure nothing.

One is left out only where that is plain: its name and its values agree, or it holds dates or the
rows' own numbers. Where just one of the two suggests it, the user must say."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ._library import Array
from .cells import DATE, Sheet, as_number

COUNTING_WORDS = set(
    "time timestamp stamp datetime date epoch elapsed tick frame subframe sfn slot timeslot tti"
    " round step timestep iteration iter trial sample row rowid index idx id uid uuid seq seqno"
    " sequence unnamed".split()
)
# These go with the words above, but alone they can name a measurement.
VAGUE_WORDS = set(
    "t ts s sec secs second seconds ms msec millis us usec ns unix utc no nr num number count"
    " counter packet pkt record".split()
)
# Programs number the columns of a table without a header so: V1, col2, 3.
STOCK_STEMS = set(" v x c f a var col column field feat feature attr att".split(" "))
CLOCK_STEMS = {"t", "ts", "time", "timestamp", "id"}  # as of a packet's sending and arrival
OWNERS = "beam case cell device flow node packet patient record row run sample session subject user"
DATES = "holds dates or times"
UNIX_UNITS = (1e9, 1e12, 1e15, 1e18)
LUCK = 1e-4  # an order that chance gives more often than this in a table shows nothing
MANY = 8  # different values; a measurement that steps between fewer levels is common


@dataclass
class Findings:
    """Columns by their place, each with what it does."""

    certain: dict[int, str] = field(default_factory=dict)
    doubtful: dict[int, str] = field(default_factory=dict)
    measured: dict[int, str] = field(default_factory=dict)  # ordered, but like the other columns


def _words(name: str) -> list[str]:
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name)]


def hints_at_counter(name: str) -> bool:
    """As sim_time does, and also rise_time; but not slot_3, which is one of several."""
    words = _words(name)
    if words[:1] == ["unnamed"] or not name.strip("# "):
        return True
    if any(map(str.isdigit, words)):
        return False
    return bool(words) and (VAGUE_WORDS.issuperset(words) or not COUNTING_WORDS.isdisjoint(words))


def _names_counter(name: str) -> bool:
    """As time (ms) and user_id do."""
    words = set(_words(name))
    plain = words & COUNTING_WORDS and words <= COUNTING_WORDS | VAGUE_WORDS
    last = ["id", "uid", "uuid", "timestamp", *(f"{owner}id" for owner in OWNERS.split())]
    return bool(plain) or any(word in last for word in _words(name)[-1:])


def _is_unix_time(values: Array) -> bool:
    """From 2001 to 2065, in seconds or a thousandth part of them, and within three years."""
    least = values.min()
    return any(1 <= least / unit < 3 and np.ptp(values) < unit / 10 for unit in UNIX_UNITS)


def _is_whole(values: Array) -> bool:
    return bool(values.min() >= 0 and (values == np.rint(values)).all())


def _is_even(steps: Array) -> bool:
    """To within the rounding of a few printed digits."""
    return bool(np.ptp(steps) <= 0.1 * abs(steps[0]))


def _share_distinct(values: Array) -> float:
    """Of whole numbers; 0 for others, and where there is no room for most to differ."""
    roomy = values[0] % 1 == 0 and np.ptp(values) >= len(values) / 2 and _is_whole(values)
    return len(np.unique(values)) / len(values) if roomy else 0


def _numbers_rows(values: Array, first: bool) -> bool:
    """From 0 or 1, in any order if there are enough for that to be no accident."""
    if values.min() not in (0, 1) or np.ptp(values) != len(values) - 1:
        return False
    in_order = first and len(values) > 2 and (np.diff(values) == 1).all()
    return bool(in_order or len(values) >= MANY and _share_distinct(values) == 1)


def _describe_order(values: Array, first: bool, luck: float) -> str:
    """How the values go as a clock's do, beyond luck; or nothing."""
    steps = np.diff(values)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    verb, sign = ("rises", 1) if rises >= falls else ("falls", -1)
    onward, back = max(rises, falls), min(rises, falls)
    if onward < 2:
        return ""
    if not back:
        moves = steps[steps != 0]
        if first and onward > 2 and _is_even(moves):
            return f"only {verb}"
        ties = np.unique(values, return_counts=True)[1]
        log_chance = sum(map(math.lgamma, ties[ties > 1] + 1)) - math.lgamma(len(values) + 1)
        varied = len(ties) >= MANY or (abs(moves) == 1).all()
        return f"only {verb}" if varied and log_chance < math.log(luck) else ""
    if onward >= MANY and 2 * back <= onward:
        is_back = sign * steps < 0
        wraps = np.ptp(values[1:][is_back]) == 0 and _is_even(steps[sign * steps > 0])
        if wraps and (-sign * steps[is_back] > np.ptp(values) / 2).all():
            return f"{verb} and starts again"
        if onward >= 2 * MANY and 5 * back <= onward and not (is_back[1:] & is_back[:-1]).any():
            return f"nearly always {verb}"
    if len(values) > 2 * MANY:  # under jitter, each eighth is still beyond the last but one
        eighths = values[: len(values) // 8 * 8].reshape(8, -1) * np.sign(values[-1] - values[0])
        if (eighths[:-2].max(axis=1) < eighths[2:].min(axis=1)).all():
            return "rises steadily" if values[-1] > values[0] else "falls steadily"
    return ""


def _describe_named(values: Array) -> str:
    """With a name to go by, less is evidence enough."""
    steps = np.diff(values)
    if len(steps) and steps.any() and not (steps < 0).any():
        return "only rises"
    return "only falls" if len(steps) > 1 and steps.any() and not (steps > 0).any() else ""


def _describe_text(cells: Array, named: bool) -> str:
    words = [cell for cell in cells if as_number(cell) is None]
    if 2 * len(words) <= len(cells):
        return ""
    if 2 * sum(bool(DATE.search(word)) for word in words) > len(words):
        return DATES
    return "names the rows" if named else ""


def _find_series(header: list[str]) -> set[int]:
    """The columns that a person named as one of several, such as beam1 and beam2."""
    stems = [re.sub(r"[-+\d.]+", "#", name.casefold()) for name in header]
    counts = Counter(stems)
    return {
        column
        for column, stem in enumerate(stems)
        if "#" in stem and counts[stem] > 1 and stem.strip("#_ ") not in STOCK_STEMS | CLOCK_STEMS
    }


def _could_be_clock(values: Array) -> bool:
    """A clock is below 0 only for a while, and then it ticks evenly."""
    steps = np.diff(values)
    return bool(values.min() >= 0 or values.max() > 0 and _is_even(steps[steps != 0]))


def _is_among(values: Array, others: list[Array]) -> bool:
    """Whether it keeps near the other columns' range, and does not count from 0 or in ones."""
    low, high = min(other.min() for other in others), max(other.max() for other in others)
    low, high = (0, 1) if 0 <= low <= high <= 1 else (1.5 * low - high / 2, 1.5 * high - low / 2)
    tick = np.median(abs(np.diff(np.unique(values))))
    start = max(low, 2 * tick, values.max() / 20)
    return bool(start < values.min() and values.max() <= high and tick != 1)


def _finite(sheet: Sheet, column: int) -> Array:
    values = sheet.values[:, column].astype(float)
    return np.asarray(values[abs(values) < 1e150])  # nor so large that steps would overflow


def find_counters(sheet: Sheet, columns: Sequence[int], one_unit: bool) -> Findings:
    """Among these columns. With `one_unit`, the measurements are all of one quantity."""
    found, ordered, unique = Findings(), {}, []
    series = _find_series(sheet.header or [])
    for column in columns:
        values, first = _finite(sheet, column), column == 0
        name = sheet.header[column] if sheet.header else None
        hinted = name is not None and hints_at_counter(name)
        named = name is not None and (_names_counter(name) or hinted and first and not name)
        if 2 * len(values) < len(sheet.values) and column in sheet.texts:
            if what := _describe_text(sheet.texts[column], named or hinted and first):
                found.certain[column] = what
                continue
        if len(values) < 2:
            continue
        order = _describe_order(values, first, LUCK / len(columns))
        distinct = _share_distinct(values)
        if hinted and (what := _describe_named(values) or order):
            found.certain[column] = what
        elif named and distinct == 1:
            found.certain[column] = "gives each row a number of its own"
        elif named and not np.ptp(values):
            found.certain[column] = "never changes"
        elif _numbers_rows(values, first):
            found.certain[column] = "numbers the rows"
        elif named or name and column not in series and _names_counter(name.rstrip("0123456789")):
            found.doubtful[column] = "is named as a time or an id is"
        elif _is_unix_time(values) and np.ptp(values) and column not in series:
            found.doubtful[column] = "could be a Unix time"
        elif order:
            ordered[column] = order
        elif distinct >= 0.9 and len(values) > 2 * MANY:
            unique.append(column)
            dense = np.ptp(values) < 2 * len(values) or _is_even(np.diff(np.sort(values)))
            if first or distinct == 1 and dense:
                found.doubtful[column] = "gives nearly every row a whole number of its own"
    if len(unique) > max(1, len(columns) / 2):  # counts, such as bits a second
        found.doubtful = {c: what for c, what in found.doubtful.items() if c not in unique}
    _judge_ordered(sheet, columns, series, ordered, one_unit, found)
    if one_unit:
        judged = found.certain | found.doubtful | found.measured
        found.doubtful |= _find_unlike(sheet, [c for c in columns if c not in judged], series)
        rest = [c for c in columns if c not in found.certain | found.doubtful]
        apart = _find_apart(sheet, rest)
        found.doubtful |= {column: apart[column] for column in apart.keys() - series}
    return found


def _find_apart(sheet: Sheet, columns: list[int]) -> dict[int, str]:
    """Beside powers in dBm, any time or id would be the best arm."""
    numbers = {column: values for column in columns if len(values := _finite(sheet, column))}
    below = [values for values in numbers.values() if values.max() < 0]
    if len(below) < max(2, len(numbers) / 2):
        return {}
    low, high = min(values.min() for values in below), max(values.max() for values in below)
    least = max(0, high + (high - low) / 2)
    what = "lies far above the negative numbers of the others"
    return {column: what for column, values in numbers.items() if values.min() >= least}


def _find_unlike(sheet: Sheet, columns: list[int], series: set[int]) -> dict[int, str]:
    """In a short table, or with long ties, order alone is no evidence. So this takes any two of:
    it never falls, it is whole among fractions, and it lies far above the measurements."""
    suspects, ends, fractional = {}, [], 0
    for column in columns:
        if len(values := _finite(sheet, column)) < 3:
            continue
        rises, whole = _describe_named(values) == "only rises", _is_whole(values)
        if values.min() >= 0 and (rises or whole) and column not in series:
            suspects[column] = rises, whole, values.max()
        elif np.ptp(values):
            ends += [values.min(), values.max()]
            fractional += bool((values != np.rint(values)).any())
    if len(suspects) > len(ends) // 2:
        return {}
    unlike = {}
    for column, (rises, whole, most) in suspects.items():
        signs = {
            "only rises": rises,
            "has whole numbers among fractions": whole and fractional == len(ends) // 2,
            "lies far above the others": most > 10 * max(ends) or max(ends) <= 1 < most,
        }
        if sum(signs.values()) > 1:
            unlike[column] = " and ".join(sign for sign in signs if signs[sign])
    return unlike


def _judge_ordered(
    sheet: Sheet,
    columns: Sequence[int],
    series: set[int],
    ordered: dict[int, str],
    one_unit: bool,
    found: Findings,
) -> None:
    """A gain can rise all through a sweep, and a file can be sorted by a feature."""
    for column in series & found.certain.keys():
        found.doubtful[column] = found.certain.pop(column)
    if not ordered:
        return
    rest = set(columns) - found.certain.keys() - found.doubtful.keys()
    ranges = {
        column: np.array([values.min(), values.max()])
        for column in (rest - ordered.keys() or rest)
        if len(values := _finite(sheet, column))
    }
    for column, order in ordered.items():
        values = _finite(sheet, column)
        others = [ends for other, ends in ranges.items() if other != column]
        among = one_unit and others and _is_among(values, others)
        if column in series or among or not _could_be_clock(values):
            found.measured[column] = order
        else:
            found.doubtful[column] = order
