"""What a caller will ask of a learner, and what it can tell it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ._library import Error, create, ffi, lib

# In the order of their bits.
FEEDBACK = ("reward", "gradient", "report")
REQUESTS = ("time", "context", "available", "picks")


def name_bits(bits: int, names: tuple[str, ...]) -> list[str]:
    return [name for place, name in enumerate(names) if bits >> place & 1]


@dataclass(frozen=True, kw_only=True)
class Task:
    """A learner that is made for a task takes one kind of feedback, or refuses the task."""

    time: bool = False  # whether each choice is told the time
    context: int = 0  # the length of each choice's context
    available: bool = False  # whether some arms may be unavailable
    picks: int = 1  # the most arms chosen at once
    feedback: str | Sequence[str] = "reward"  # "reward", "gradient", both, or neither
    reports: Mapping[str, int] = field(default_factory=dict)  # each type's name and length
    facts: Mapping[str, float] = field(default_factory=dict)  # for options that the spec leaves


def _feedback_bits(feedback: str | Sequence[str]) -> int:
    kinds = {feedback} if isinstance(feedback, str) else set(feedback)
    if unknown := kinds - set(FEEDBACK[:2]):
        raise Error(
            f"the task's feedback has {unknown.pop()!r}; it may have 'reward' and 'gradient', "
            "and reports go in `reports`"
        )
    return sum(1 << FEEDBACK.index(kind) for kind in kinds)


def create_learner(spec: str, domain: Any, task: Task, seed: int) -> Any:
    """A learner's handle, given a domain's."""
    sizes = [("context", task.context, 0), ("picks", task.picks, 1)]
    sizes += [(f"length of '{name}'", length, 1) for name, length in task.reports.items()]
    for what, size, least in sizes:
        if size < least:
            raise Error(f"the task's {what} is {size}; it must be at least {least}")
    names = {name: ffi.new("char[]", name.encode()) for name in (*task.reports, *task.facts)}
    reports = ffi.new("oco_report_type[]", [(names[k], n) for k, n in task.reports.items()])
    facts = ffi.new("oco_fact[]", [(names[k], value) for k, value in task.facts.items()])
    parts = (task.time, task.context > 0, task.available, task.picks > 1)
    fields = {
        "requests": sum(1 << place for place, asked in enumerate(parts) if asked),
        "context_length": task.context,
        "picks": task.picks,
        "feedback": _feedback_bits(task.feedback),
        "reports": reports,
        "report_count": len(reports),
        "facts": facts,
        "fact_count": len(facts),
    }
    native = ffi.new("oco_task *", fields)
    return create("learner", lib.oco_learner_new_for, spec.encode(), domain, native, seed)
