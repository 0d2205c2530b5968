"""What a study asks for."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

Value = bool | int | float | str
Options = dict[str, Value]

MAX_RUNS = 1_000_000
PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Case:
    """One policy at one point of the sweep."""

    policy: str
    point: Options


@dataclass(frozen=True)
class Plot:
    """A line for each policy, with a point for each value of `along`."""

    name: str
    x: str
    y: list[str]
    along: str
    best: str = ""
    against: str = ""
    log: str = ""


@dataclass(frozen=True)
class Study:
    scenario: str
    policies: dict[str, Options]  # each one's name, and its own options
    runs: int
    first_run: int
    tuning_runs: int
    goal: str  # the metric that ranks and tunes
    minimise: bool
    timeout: float
    options: Options
    sweep: dict[str, list[Value]]
    tune: dict[str, list[Value]]
    figures: list[Plot]
    folder: str  # that relative paths start from
    source: str

    @property
    def sign(self) -> int:
        """That makes more of the goal better."""
        return -1 if self.minimise else 1

    def points(self) -> list[Options]:
        return list(combinations(self.sweep))

    def cases(self) -> list[Case]:
        return [Case(policy, point) for point in self.points() for policy in self.policies]

    def run_numbers(self) -> range:
        return range(self.first_run, self.first_run + self.runs)

    def placeholders(self) -> set[str]:
        return {key for own in self.policies.values() for key in placeholders(own)}


def combinations(lists: Mapping[str, Sequence[Value]]) -> Iterator[Options]:
    return (dict(zip(lists, values)) for values in itertools.product(*lists.values()))


def placeholders(options: Options) -> set[str]:
    return {key for value in options.values() for key in PLACEHOLDER.findall(str(value))}


def fill(options: Options, values: Options) -> Options:
    """Puts in the placeholders that `values` has."""

    def put(match: re.Match[str]) -> str:
        return str(values.get(match[1], match[0]))

    return {key: PLACEHOLDER.sub(put, str(text)) for key, text in options.items()}


def describe(options: Mapping[str, object]) -> str:
    return ", ".join(f"{key} = {value}" for key, value in options.items())
