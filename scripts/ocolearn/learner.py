"""Choose, then observe."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._library import Array, as_array, check, create, doubles, ffi, lib, text
from .domains import Domain

FEEDBACK = ("reward", "gradient", "report")

_choose_arm, _observe_reward = lib.oco_choose_arm, lib.oco_observe_reward


def name_bits(bits: int, names: tuple[str, ...]) -> list[str]:
    return [name for place, name in enumerate(names) if bits >> place & 1]


class Learner:
    """One thread at a time may use a learner. It pickles and copies through its checkpoint."""

    def __init__(self, spec: str, domain: Domain, seed: int = 0) -> None:
        self._adopt(create("learner", lib.oco_learner_new, spec.encode(), domain._handle, seed))

    def _adopt(self, handle: Any) -> None:
        self._handle = handle
        self._arm, self._ticket = ffi.new("size_t *"), ffi.new("oco_ticket *")
        self.domain = Domain(lib.oco_learner_domain(handle), owner=handle)

    @classmethod
    def load(cls, checkpoint: bytes) -> "Learner":
        learner = cls.__new__(cls)
        data = ffi.from_buffer(checkpoint)
        learner._adopt(create("learner", lib.oco_learner_load, data, len(data)))
        return learner

    def save(self) -> bytes:
        data, size = ffi.new("void **"), ffi.new("size_t *")
        check(lib.oco_learner_save(self._handle, data, size))
        return bytes(ffi.buffer(ffi.gc(data[0], lib.oco_free), size[0]))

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

    def choose_arm(self) -> tuple[int, int]:
        """The arm, and its ticket."""
        arm, ticket = self._arm, self._ticket
        if status := _choose_arm(self._handle, arm, ticket):
            check(status)
        return arm[0], ticket[0]

    def choose_point(self) -> tuple[Array, int]:
        """The point, and its ticket."""
        domain = self.domain
        point = np.empty(domain.shape, domain.dtype)
        check(lib.oco_choose_point(self._handle, doubles(point), domain.length, self._ticket))
        return point, self._ticket[0]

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

    def reseed(self, seed: int) -> None:
        lib.oco_learner_reseed(self._handle, seed)
