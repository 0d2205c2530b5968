"""ocolearn learners: every learner and option, from the library's descriptors."""

import itertools
from collections.abc import Iterator
from typing import Any

from ._library import lib, text
from .errors import UserError
from .task import FEEDBACK, REQUESTS, name_bits

DOMAINS = ("arms", "grid", "simplex", "budget", "box", "ball", "spectrahedron", "polytope", "paths")
PAGE = """\
# Learners and their options

The output of `ocolearn learners --markdown`. On arms, a gradient is every arm's reward.
"Requests" lists the parts of [a request](c-api.md#tasks-and-requests) that a learner can use.

| Learner | Summary | Domains | Feedback | Requests | Options |
|---|---|---|---|---|---|
{learners}

| Option | Default | Values | Meaning |
|---|---|---|---|
{options}"""


def _until_null(find: Any) -> Iterator[Any]:
    return itertools.takewhile(bool, map(find, itertools.count()))


def _options(algorithm: Any) -> list[Any]:
    return list(_until_null(lambda index: lib.oco_algorithm_option(algorithm, index)))


def _describe_algorithm(algorithm: Any) -> list[str]:
    domains = ", ".join(name_bits(algorithm.domains, DOMAINS))
    feedback = " or ".join(name_bits(algorithm.feedback, FEEDBACK))
    if algorithm.reports:
        reports = _until_null(lambda index: algorithm.reports[index])
        feedback += f" ({', '.join(map(text, reports))})"
    requests = ", ".join(name_bits(algorithm.requests | algorithm.needs, REQUESTS))
    return [text(algorithm.name), text(algorithm.summary), domains, feedback, requests]


def _describe_option(option: Any) -> list[str]:
    default = f"{option.initial:.10g}" if option.min <= option.initial <= option.max else "not set"
    values = f"{option.min:.10g} to {option.max:.10g}"
    if option.type == lib.OCO_OPTION_CHOICE:
        choices = [text(choice) for choice in _until_null(lambda index: option.choices[index])]
        default, values = choices[int(option.initial)], ", ".join(choices)
    elif option.type == lib.OCO_OPTION_FLAG:
        values = "0 or 1"
    elif option.type == lib.OCO_OPTION_INTEGER:
        values = "whole, " + values
    return [text(option.name), default, values, text(option.help)]


def _markdown_row(name: str, *cells: str) -> str:
    return f"| `{name}` | {' | '.join(cells)} |"


def list_learners(names: list[str], markdown: bool) -> str:
    known = {text(algorithm.name): algorithm for algorithm in _until_null(lib.oco_algorithm_at)}
    for name in names:
        if name.lower() not in known:
            raise UserError(f"unknown learner '{name}'; the learners are {', '.join(known)}")
    algorithms = [known[name.lower()] for name in names or known]
    return _as_markdown(algorithms) if markdown else "\n\n".join(map(_as_text, algorithms))


def _as_text(algorithm: Any) -> str:
    *described, requests = _describe_algorithm(algorithm)
    lines = ["{}: {}\n  On {}; from a {}".format(*described)]
    if requests:
        lines.append(f"  A request may give: {requests}")
    for name, default, values, meaning in map(_describe_option, _options(algorithm)):
        lines.append(f"    {name:<12} {meaning} ({values}) [{default}]")
    return "\n".join(lines)


def _as_markdown(algorithms: list[Any]) -> str:
    learners = []
    options: dict[Any, str] = {}
    for algorithm in algorithms:
        own = _options(algorithm)
        names = ", ".join(f"`{text(option.name)}`" for option in own)
        learners.append(_markdown_row(*_describe_algorithm(algorithm), names))
        options |= {option: _markdown_row(*_describe_option(option)) for option in own}
    return PAGE.format(learners="\n".join(learners), options="\n".join(options.values()))
