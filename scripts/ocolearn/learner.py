"""Choose, then observe."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._library import Array, Error, as_array, check, create, doubles, ffi, lib, refuse_masked, text
from ._library import load_checkpoint, save_checkpoint
from .domains import Domain, domain_of
from .task import FEEDBACK, REQUESTS, Task, create_learner, name_bits

_choose_arm, _observe_reward = lib.oco_choose_arm, lib.oco_observe_reward


class Learner:
    """One thread at a time may use a learner. It pickles and copies through its checkpoint."""

    def __init__(self, spec: str, domain: Domain, seed: int = 0, task: Task | None = None) -> None:
        if task is None:
            self._adopt(create("learner", lib.oco_learner_new, spec.encode(), domain._handle, seed))
        else:
            self._adopt(create_learner(spec, domain._handle, task, seed))

    def _adopt(self, handle: Any) -> None:
        self._handle = handle
        self.picks: int = lib.oco_learner_picks(handle)
        self._context_length: int = lib.oco_learner_context_length(handle)
        self._arm = ffi.new("size_t[]", self.picks)
        self._ticket = ffi.new("oco_ticket[]", self.picks)
        self._request = ffi.new("oco_request *")
        self.domain = domain_of(handle)

    @classmethod
    def load(cls, checkpoint: bytes) -> "Learner":
        learner = cls.__new__(cls)
        learner._adopt(load_checkpoint(checkpoint))
        return learner

    def save(self) -> bytes:
        return save_checkpoint(self._handle)

    def warm_start(self, checkpoint: bytes) -> None:
        """Takes over the state of a learner with the same spec and domain, and keeps its task."""
        data = ffi.from_buffer(checkpoint)
        check(lib.oco_learner_warm_start(self._handle, data, len(data)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).load, (self.save(),)

    def __repr__(self) -> str:
        return f"<Learner {self.spec}>"

    @property
    def spec(self) -> str:
        """With every option written out."""
        return text(lib.oco_learner_spec(self._handle))

    @property
    def feedback(self) -> list[str]:
        """Which of reward, gradient and report it takes."""
        return name_bits(lib.oco_learner_feedback(self._handle), FEEDBACK)

    @property
    def report(self) -> str | None:
        """The name of the report that it takes."""
        return text(lib.oco_learner_report(self._handle)) or None

    @property
    def requests(self) -> list[str]:
        """Which of its task's time, context, available and picks it uses."""
        return name_bits(lib.oco_learner_requests(self._handle), REQUESTS)

    def _ask(
        self, time: float | None, context: ArrayLike | None, available: ArrayLike | None, picks: int
    ) -> Any:
        """The request, which is valid until the next."""
        numbers = mask = ffi.NULL
        if context is not None and self._context_length:
            vector = as_array(context)
            if vector.shape != (self._context_length,):
                raise Error(
                    f"the context has shape {vector.shape}; the task's is ({self._context_length},)"
                )
            numbers = doubles(vector)
        if available is not None:
            refuse_masked(available)
            flags = np.ascontiguousarray(available)
            if flags.dtype != bool or flags.shape != (self.domain.length,):
                raise Error(f"available must have True or False for {self.domain.length} arms")
            mask = ffi.from_buffer("bool[]", flags)
        self._borrowed = numbers, mask
        self._request[0] = (time or 0, numbers, mask, picks)
        return self._request

    def choose_arm(
        self,
        time: float | None = None,
        context: ArrayLike | None = None,
        available: ArrayLike | None = None,
    ) -> tuple[int, int]:
        """The arm, and its ticket. `time` is in seconds; `available` has a bool for each arm."""
        arm, ticket = self._arm, self._ticket
        if time is None and context is None and available is None:
            status = _choose_arm(self._handle, arm, ticket)
        else:
            request = self._ask(time, context, available, 1)
            status = lib.oco_choose_arms(self._handle, request, arm, ticket)
        if status:
            check(status)
        return arm[0], ticket[0]

    def choose_arms(
        self,
        picks: int | None = None,
        time: float | None = None,
        context: ArrayLike | None = None,
        available: ArrayLike | None = None,
    ) -> list[tuple[int, int]]:
        """Distinct arms, each with its ticket: by default, as many as the task picks."""
        picks = self.picks if picks is None else picks
        if picks < 1:
            raise Error(f"picks is {picks}; it must be at least 1")
        request = self._ask(time, context, available, picks)
        check(lib.oco_choose_arms(self._handle, request, self._arm, self._ticket))
        return list(zip(ffi.unpack(self._arm, picks), ffi.unpack(self._ticket, picks)))

    def choose_point(
        self, time: float | None = None, context: ArrayLike | None = None
    ) -> tuple[Array, int]:
        """The point, and its ticket."""
        domain, ticket = self.domain, self._ticket
        point = np.empty(domain.shape, domain.dtype)
        is_plain = time is None and context is None
        request = ffi.NULL if is_plain else self._ask(time, context, None, 1)
        out = doubles(point)
        check(lib.oco_choose_point_for(self._handle, request, out, domain.length, ticket))
        return point, ticket[0]

    def observe_reward(self, ticket: int, reward: float) -> None:
        if status := _observe_reward(self._handle, ticket, reward):
            check(status)

    def observe_gradient(self, ticket: int, gradient: ArrayLike) -> None:
        """The reward's gradient at the point played; on arms, every arm's reward."""
        values = doubles(self.domain.as_point(gradient))
        check(lib.oco_observe_gradient(self._handle, ticket, values, len(values)))

    def observe_report(self, ticket: int, report: ArrayLike) -> None:
        values = doubles(as_array(report))
        check(lib.oco_observe_report(self._handle, ticket, values, len(values)))

    def average(self) -> Array:
        """The mean of the points played; on arms, each one's share of the choices."""
        point = np.empty(self.domain.shape, self.domain.dtype)
        check(lib.oco_learner_average(self._handle, doubles(point), self.domain.length))
        return point

    def regret_bound(self, means: ArrayLike, rounds: int) -> float | None:
        """The proven bound on expected regret, on arms with these means; None if there is none."""
        values, bound = doubles(as_array(means)), ffi.new("double *")
        check(lib.oco_learner_regret_bound(self._handle, values, len(values), rounds, bound))
        return bound[0] if math.isfinite(bound[0]) else None

    def reseed(self, seed: int) -> None:
        lib.oco_learner_reseed(self._handle, seed)
