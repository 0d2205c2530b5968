"""The proven bounds on expected regret, for arms with fixed means in [0, 1]."""

import math

import numpy as np

from ._library import Array


def regret_bound(spec: str, means: Array, rounds: int) -> float | None:
    """None unless a proof covers the spec, which has its defaults written out."""
    name, _, settings = spec.partition(":")
    options = dict(setting.split("=") for setting in settings.split(","))
    plain = {"low": 0, "high": 1, "discount": 1, "share": 0, "lipschitz": 1}
    if any(float(options.get(key, value)) != value for key, value in plain.items()):
        return None
    arms, gaps = len(means), (means.max() - means)[means < means.max()]
    knows_horizon = float(options.get("horizon", 0)) == rounds
    if name == "ucb" and (alpha := float(options["alpha"])) > 2:
        # Bubeck and Cesa-Bianchi, 2012, Theorem 2.1.
        return float(np.sum(2 * alpha * math.log(rounds) / gaps + alpha / (alpha - 2)))
    if name == "exp3" and knows_horizon:
        return math.sqrt(2 * arms * rounds * math.log(arms))
    if name == "hedge" and knows_horizon:
        return math.sqrt(2 * rounds * math.log(arms))
    if name == "tsallis-inf":
        return 4 * math.sqrt(arms * rounds) + 1
    return None
