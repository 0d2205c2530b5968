"""Online learners for wireless networks: a thin binding over libocolearn. See docs/python.md."""

from ._library import Error, __version__, load_plugin
from .domains import Domain, arms, ball, box, budget, grid, paths, polytope, simplex, spectrahedron
from .experiment import Result, run
from .learner import Learner
from .metric import Metric, classify, fit_metric
from .task import Task

__all__ = [
    "Domain",
    "Error",
    "Learner",
    "Metric",
    "Result",
    "Task",
    "__version__",
    "arms",
    "ball",
    "box",
    "budget",
    "classify",
    "fit_metric",
    "grid",
    "load_plugin",
    "paths",
    "polytope",
    "run",
    "simplex",
    "spectrahedron",
]
