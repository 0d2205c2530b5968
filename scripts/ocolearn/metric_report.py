"""What `ocolearn metric` saves: each metric, and the data's principal components under it."""

import io
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from ._library import Array
from .cross_validation import EUCLIDEAN, Data, Protocol
from .studies.store import replace_file

MOST_DOTS = 3000
MOST_NAMED = 20  # classes in the legend
MARKERS = "os^Dv<>phX*"


def save_metrics(data: Data, protocol: Protocol, out: Path) -> None:
    """Fits on every row."""
    scaling, features, matrices = protocol.fit(data, slice(None))
    axes = np.diag(scaling.axes) if scaling.axes.ndim == 1 else scaling.axes
    archive = io.BytesIO()
    np.savez(archive, format=1, columns=data.columns, mean=scaling.mean, axes=axes, **matrices)
    replace_file(out / "metric.npz", archive.getvalue())
    views = {EUCLIDEAN: np.eye(features.shape[1]), **matrices}
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        figure = _draw(data, {name: _project(features, x) for name, x in views.items()})
        for form in ("png", "pdf"):
            image = io.BytesIO()
            figure.savefig(image, format=form, dpi=150, bbox_inches="tight")
            replace_file(out / f"components.{form}", image.getvalue())


def _project(features: Array, matrix: Array) -> Array:
    """The first two principal components, in the space where the metric is Euclidean."""
    values, vectors = np.linalg.eigh(matrix)
    mapped = features @ (vectors * np.sqrt(abs(values)))
    tilt = np.diag(np.linspace(1e-6, 0, len(values)))  # of equal variances, the earlier comes first
    components = mapped @ np.linalg.eigh(mapped.T @ mapped / len(mapped) + tilt)[1][:, :-3:-1]
    return np.pad(components, ((0, 0), (0, 2 - components.shape[1])))


def _draw(data: Data, views: dict[str, Array]) -> Figure:
    figure = Figure(figsize=(3.4 * len(views), 3.2), layout="constrained")
    shown = np.random.default_rng(0).permutation(len(data.labels))[:MOST_DOTS]
    order = np.argsort(data.classes)
    for column, (name, points) in enumerate(views.items(), 1):
        axes = figure.add_subplot(1, len(views), column, title=name, xticks=[], yticks=[])
        axes.set(xlabel="First component", ylabel="Second component")
        for place, label in enumerate(order):
            own = points[shown[data.labels[shown] == label]]
            axes.plot(*own.T, MARKERS[place % len(MARKERS)], ms=3.5 if len(shown) < 1000 else 1.5)
    if len(data.classes) <= MOST_NAMED:
        names = [
            f" {name}" for name in sorted(data.classes)
        ]  # one that starts with _ would be hidden
        figure.legend(axes.lines, names, loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    return figure
