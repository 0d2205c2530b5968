"""What each figure shows, as data."""

import functools
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from .._library import Array
from ..intervals import half_width, summarise
from .results import Results
from .scenarios import SCENARIOS
from .statistics import find_best
from .study import Plot, describe

OVER_TIME = ("regret", "dynamic_regret", "goodput_mbps", "delay_ms_mean")
MOST_POINTS = 4  # of the sweep, in the figures that no one asked for
MOST_PICTURED = 12  # policies
MOST_PANELS = 24


@dataclass(frozen=True)
class Panel:
    title: str
    y: str
    rows: pd.DataFrame  # policy, x, mean, low, high, runs; against and best, if the plot has them


@dataclass(frozen=True)
class Chart:
    """Curves with 95% bands."""

    plot: Plot
    caption: str
    panels: list[Panel]
    columns: int

    def data(self) -> pd.DataFrame:
        rows = [panel.rows.assign(panel=panel.title, metric=panel.y) for panel in self.panels]
        table = pd.concat(rows).rename(columns={"x": self.plot.x, "against": self.plot.against})
        first = ["panel", "metric"]
        rest = [name for name in table if name not in [*first, "best", "runs"]]
        return table[[*first, *rest, "runs"]]


@dataclass(frozen=True)
class Picture:
    """The scenario's own view of one run, with a strip for each policy."""

    caption: str
    series: dict[str, pd.DataFrame] = field(default_factory=dict)

    def data(self) -> pd.DataFrame:
        return pd.concat(self.series, names=["policy", None]).reset_index(level=0)


def _band(mean: Array, half: Array, count: Array) -> dict[str, Array]:
    return {"mean": mean, "low": mean - half, "high": mean + half, "runs": count.astype(int)}


def _evenly(items: list[str], most: int) -> list[str]:
    count = min(most, len(items))
    return [items[place * (len(items) - 1) // max(1, count - 1)] for place in range(count)]


class Charts:
    def __init__(self, results: Results) -> None:
        self.results, self.study = results, results.study
        self.scenario = SCENARIOS[self.study.scenario]
        asked = [y for plot in self.study.figures if plot.x == self.scenario.time for y in plot.y]
        names = [*OVER_TIME, "reward_mean", *asked]
        self._sums = functools.lru_cache(256)(functools.partial(results.series_sums, names=names))
        self._values = functools.cache(results.values)

    def all(self) -> dict[str, Chart | Picture]:
        """By file name: the study's own figures, then curves over time, sweeps and a picture."""
        usual: dict[str, Chart | Picture] = {}
        points = self._group("")
        for number, title in enumerate(_evenly(list(points), MOST_POINTS), 1):
            suffix = f"-{number}" if len(points) > 1 else ""
            usual[f"over-time{suffix}"] = self._over_time(title, points[title])
        for number, (key, values) in enumerate(self.study.sweep.items(), 1):
            if len(values) > 1 and all(plot.along != key for plot in self.study.figures):
                plot = Plot(
                    f"sweep-{key if key.isidentifier() else number}", key, [self.study.goal], key
                )
                usual[plot.name] = self._chart(plot, MOST_POINTS)
        if picture := self._picture(*list(points.items())[-1]):
            usual["picture"] = picture
        own = {plot.name: self._chart(plot, MOST_PANELS) for plot in self.study.figures}
        return own | {name: chart for name, chart in usual.items() if name not in own}

    def _group(self, along: str) -> dict[str, list[int]]:
        """The cases, by their place in the rest of the sweep; but no place that has no run."""
        groups: dict[str, list[int]] = {}
        for index, case in enumerate(self.results.cases):
            title = describe({key: value for key, value in case.point.items() if key != along})
            groups.setdefault(title, []).append(index)
        return {title: cases for title, cases in groups.items() if self._with_runs(cases)}

    def _with_runs(self, cases: list[int]) -> list[int]:
        return [case for case in cases if case in self.results.done]

    def _chart(self, plot: Plot, most: int) -> Chart:
        groups = self._group(plot.along)
        titles = _evenly(list(groups), most)
        rows = self._time_rows if plot.x == self.scenario.time else self._sweep_rows
        panels = [Panel(title, y, rows(plot, groups[title], y)) for y in plot.y for title in titles]
        cut = f", at {len(titles)} of {len(groups)} points" if len(titles) < len(groups) else ""
        return Chart(plot, f"{', '.join(plot.y)} against {plot.x}{cut}", panels, len(titles))

    def _over_time(self, title: str, cases: list[int]) -> Chart:
        known = {name for case in self._with_runs(cases) for _, name in self._sums(case).columns}
        names = [name for name in OVER_TIME if name in known]
        names += [] if "goodput_mbps" in known else ["reward_mean"]
        plot = Plot("", self.scenario.time, names, self.scenario.time)
        panels = [Panel("", y, self._time_rows(plot, cases, y)) for y in names]
        return Chart(plot, f"Over time{title and ', at ' + title}", panels, len(panels))

    def _time_rows(self, plot: Plot, cases: list[int], y: str) -> pd.DataFrame:
        curves = []
        for case in self._with_runs(cases):
            sums = self._sums(case).reindex(
                columns=[(part, y) for part in ("count", "sum", "squares")]
            )
            count, total, squares = (sums[name] for name in sums)
            variance = (squares - total**2 / count).clip(lower=0) / (count - 1)
            half = half_width(np.sqrt(variance.where(count > 1)), count)
            band = _band(total / count, half, count.fillna(0))
            policy = self.results.cases[case].policy
            curves.append(pd.DataFrame({"policy": policy, "x": sums.index, **band}))
        return pd.concat(curves, ignore_index=True)

    def _sweep_rows(self, plot: Plot, cases: list[int], y: str) -> pd.DataFrame:
        heads, values = self.results.heads.loc[cases], self._values(y)[cases]
        if plot.x == plot.along:
            x = heads[plot.x]
        else:  # both of a point's coordinates come from the same runs
            across = self._values(plot.x)[cases]
            values = np.where(np.isnan(across), np.nan, values)
            x = summarise(np.where(np.isnan(values), np.nan, across))[0]
        rows = pd.DataFrame({"policy": heads["policy"], "x": x, **_band(*summarise(values))})
        if plot.against:
            rows["against"] = summarise(self._values(plot.against)[cases])[0]
        if plot.best:
            scores = self._values(plot.best)[cases]
            scores[self.results.is_reference[cases]] = np.nan
            is_best = np.arange(len(cases)) == find_best(scores)
            rows["best"] = is_best & ~np.isnan(scores).all()
        return rows

    def _picture(self, title: str, cases: list[int]) -> Picture | None:
        """Every strip is of one realisation: the first run that the most policies have."""
        scenario, done = self.scenario, self.results.done
        cases = self._with_runs(cases)[-MOST_PICTURED:]
        counts = Counter(number for case in cases for number in done[case])
        number = max(sorted(counts), key=counts.__getitem__)
        picture = Picture(f"Run {number}{title and ', at ' + title}")
        for case in (case for case in cases if number in done[case]):
            series = self.results.series(case, number)
            own = [
                name
                for name in series
                if name == scenario.dots or scenario.map and name.startswith(scenario.map)
            ]
            if own:
                picture.series[self.results.cases[case].policy] = series[[scenario.time, *own]]
        return picture if picture.series else None
