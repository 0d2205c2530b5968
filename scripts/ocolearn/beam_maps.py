"""The beam that each policy chose, over the true gains, through time."""

import pandas as pd
from matplotlib.figure import Figure

from .runner import Run

RANGE_DB = 35


def draw_beam_maps(runs: list[Run]) -> Figure | None:
    """Of each policy's first run; None unless the runs were made with gainMap."""
    firsts = [run for run in runs if run.number == runs[0].number]
    tables = [pd.read_csv(run.folder / "series.csv") for run in firsts]
    if "gain_db_0" not in tables[0]:
        return None
    figure = Figure(figsize=(10, 1.6 * len(firsts) + 0.6), layout="constrained")
    panels = figure.subplots(len(firsts), sharex=True, squeeze=False)[:, 0]
    for panel, run, table in zip(panels, firsts, tables):
        gains = table.filter(like="gain_db_").to_numpy().T
        extent = (0, table["time_s"].iloc[-1], -0.5, len(gains) - 0.5)
        top = gains.max()
        image = panel.imshow(
            gains,
            origin="lower",
            aspect="auto",
            extent=extent,
            cmap="Blues",
            vmin=top - RANGE_DB,
            vmax=top,
        )
        panel.plot(table["time_s"], table["base_beam"] % len(gains), ".", color="C1", markersize=4)
        panel.set(ylabel="Beam column", title=run.case.policy)
    panels[-1].set_xlabel("Time (s)")
    figure.colorbar(image, ax=panels, label="Best gain in the column (dB)")
    return figure
