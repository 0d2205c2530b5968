#!/usr/bin/python3
"""Times ocolearn beside its baselines, and prints the ratios as tables."""

import argparse
import json
import subprocess

import binding
import programs
import scaling
from timing import BIN, print_table, show_ratio, show_time


def read_lines(program, *arguments):
    output = subprocess.check_output([BIN / program, *map(str, arguments)], text=True)
    return [json.loads(line) for line in output.splitlines()]


def learners(group, unit, *sizes):
    """A cell is how many times as fast we are, and our time."""
    rows, heads = {}, {}
    for line in read_lines("bench-learners", group, *sizes):
        gap = abs(line["our_result"] - line["their_result"])
        assert gap < (1e-9 if group in ("vectors", "matrices") else 0.25 * line["our_result"]), line
        cell = f"{show_ratio(line['theirs'] / line['ours'])} ({show_time(line['ours'])})"
        name, size = line["baseline"] if group == "matrices" else f"`{line['case']}`", line["size"]
        row, head = (size, name) if group == "matrices" else (name, f"{size:,} {unit}")
        rows.setdefault(row, [row]).append(cell)
        heads[head] = None
    print_table(
        [unit if group == "matrices" else "Against " + line["baseline"], *heads], rows.values()
    )


def link():
    rows = [
        [
            line["case"],
            line["baseline"],
            show_time(line["ours"]),
            show_time(line["theirs"]),
            show_ratio(line["theirs"] / line["ours"]),
        ]
        for line in read_lines("bench-link")
    ]
    print_table(["Inside ns-3", "Against", "Ours", "That", "Ratio"], rows)


SECTIONS = {
    "bandits": lambda: learners("bandits", "arms", 16, 64, 512, 1024),
    "matrices": lambda: learners("matrices", "d", 2, 3, 4, 8, 9, 16, 32, 64, 128, 256),
    "vectors": lambda: learners("vectors", "numbers", 4, 64, 512, 4096),
    "paths": lambda: learners("paths", "edges", 20, 75, 200, 540),
    "python": binding.python,
    "link": link,
    "stock": programs.stock,
    "bare": programs.bare,
    "meter": programs.meter,
    "track": programs.track,
    "scaling": scaling.scaling,
    "overhead": programs.overhead,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="?", choices=SECTIONS, help="by default, all in turn")
    if section := parser.parse_args().section:
        return SECTIONS[section]()
    for name, measure in SECTIONS.items():
        print(f"\n## {name}\n")
        measure()


if __name__ == "__main__":
    main()
