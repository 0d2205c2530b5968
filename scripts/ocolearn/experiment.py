"""A whole experiment in one call into C."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ._library import Array, Error, as_array, check, doubles, ffi, lib, sizes
from .learner import Learner


@dataclass(frozen=True)
class Result:
    # Sums from the first round, at evenly spaced marks.
    rounds: Array
    earned: Array
    regret: Array
    dynamic_regret: Array
    arm: Array  # the last one chosen before each mark
    # For each round, unless history=False.
    choices: Array | None
    rewards: Array | None


def run(
    learner: Learner | Literal["oracle"],
    table: ArrayLike,
    rounds: int | None = None,
    *,
    hold: int = 1,
    delay: int = 0,
    coins: bool = False,
    seed: int = 0,
    marks: int = 200,
    history: bool = True,
) -> Result:
    """Plays a learner against a table, which has each arm's reward or a linear reward's gradient.

    Each row lasts `hold` rounds, and the table starts again if `rounds` outlasts it; it may be a
    single row. Feedback is `delay` rounds late. With `coins`, an entry is the probability of a
    reward of 1, drawn from `seed`, and regret is in expected rewards. "oracle" takes each row's
    best arm.
    """
    if not isinstance(learner, Learner) and learner != "oracle":
        raise TypeError(f"the learner is {learner!r}; it must be a Learner, or 'oracle'")
    domain = learner.domain if isinstance(learner, Learner) else None
    values = as_array(table, domain.dtype if domain else float)
    shape = domain.shape if domain else values.shape[-1:]
    if not shape or shape not in (values.shape, values.shape[1:]):
        raise Error(f"the table has shape {values.shape}; each row's must be {shape}")
    values = values[np.newaxis] if values.shape == shape else values
    rounds = len(values) * hold if rounds is None else rounds
    entries, columns = doubles(values), domain.length if domain else shape[0]
    setting = [entries, len(values), columns, rounds, hold, delay, coins, seed]
    experiment = ffi.new("oco_experiment *", setting)

    curves = np.empty((min(marks, rounds), 5))
    record = ffi.new("oco_record *", {"marks": ffi.from_buffer("oco_mark[]", curves)})
    record.mark_count = len(curves)
    choices = rewards = None
    if history:
        rewards = np.empty(rounds)
        record.rewards = doubles(rewards)
        if domain and not domain.has_arms:
            choices = np.empty((rounds, *shape), domain.dtype)
            record.points = doubles(choices)
        else:
            choices = np.empty(rounds, np.intp)
            record.arms = sizes(choices)
    if isinstance(learner, Learner):
        check(lib.oco_experiment_run(experiment, learner._handle, record))
    else:
        check(lib.oco_experiment_oracle(experiment, record))
    ends, earned, regret, dynamic, arm = curves.T
    return Result(ends.astype(int), earned, regret, dynamic, arm.astype(int), choices, rewards)
