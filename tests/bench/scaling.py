"""Everything else, at its usual size and at ten times that."""

import tempfile
from pathlib import Path

from timing import best_seconds, cost_of, print_table, show_ratio, show_time

import numpy as np

import ocolearn as oco

# Each has the usual size; then ten times it, or the most that is allowed.
PROGRAMS = [
    ("oco-beam --duration={}", 5, 50),
    ("oco-beam --users={}", 1, 10),
    ("oco-beam --duration=1 --cells={}", 1, 8),
    ("oco-beam --duration=1 --baseRows=20 --baseColumns={}", 3, 30),
    ("oco-beam --traffic=udp --duration={}", 1, 10),
    ("oco-beam --traffic=tcp --duration={}", 1, 10),
    ("oco-power --devices={}", 4, 40),
    ("oco-power --subBands={}", 6, 60),
    ("oco-power --feedback=scalar --subBands={}", 6, 60),
    ("oco-power --feedback=bit --devices={}", 4, 40),
    ("oco-power --duration=1 --policy=oracle --devices={}", 4, 40),
    ("oco-noma --pairs={}", 1, 10),
    ("oco-noma --levels={}", 8, 80),
    ("oco-mimo --duration=1 --users={}", 2, 20),
    ("oco-mimo --duration=1 --rxAntennas={}", 6, 60),
    ("oco-mimo --duration=1 --txAntennas={}", 2, 16),
    ("oco-routing --duration=2 --layers={}", 5, 50),
    ("oco-routing --duration=2 --flows={}", 1, 10),
    ("oco-wifi --world=contending --duration=2 --stations={}", 5, 50),
]
BANDITS = ["ftl", "glr-klucb", "osub", "neighbour", "track", "hedge"]
CONVEX = ["omd:mirror=barrier", "ftrl:optimistic=1", "oxl:estimator=callback", "ons", "gain-filter"]


def write_table(folder, rows):
    values = np.random.default_rng(1).random((rows, 64))
    np.savetxt(folder / "table.csv", values, "%.3f", ",")
    return f"ocolearn replay {folder}/table.csv"


def write_examples(folder, rows):
    values = np.random.default_rng(1).random((rows, 21))
    values[:, -1] = values[:, 0] > 0.5
    np.savetxt(folder / "examples.csv", values, "%.3f", ",")
    return f"ocolearn metric {folder}/examples.csv --label=-1 --repeats=1"


def write_walk(folder, moves):
    lines = (f'$ns_ at {i / moves} "$node_(0) setdest 0 {i % 2 * 9} 1"\n' for i in range(moves))
    (folder / "walk").write_text("$node_(0) set X_ 0\n$node_(0) set Y_ 0\n" + "".join(lines))
    return f"oco-beam --duration=1 --mobility={folder}/walk"


def write_rays(folder, steps):
    rays = "20\n" + "".join(
        ",".join([value] * 20) + "\n" for value in "1e-8 -90 1 90 10 90 170".split()
    )
    for name, text in {
        "Input/paraCfgCurrent.txt": f"Name\tValue\nnumberOfTimeDivisions\t{steps}\n"
        "totalTimeDuration\t1\ncarrierFrequency\t60e9\n",
        "Output/Ns3/QdFiles/Tx0Rx1.txt": rays * steps,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return f"oco-beam --channel=qd:{folder}"


FILES = [
    ("Ray trace: steps", write_rays, 500),
    ("Mobility trace: moves", write_walk, 10_000),
    ("`replay`, with its report: rows", write_table, 10_000),
    ("`metric`: rows", write_examples, 2_000),
]


def time_round(spec, size):
    domain = oco.grid(1, size) if spec in BANDITS else oco.budget(size, 1)
    rounds = 50 if spec == "ons" else 5000
    table = np.random.default_rng(1).random((16, size)) * np.linspace(0, 1, size)
    options = {"coins": domain.has_arms, "hold": 50, "marks": 1, "history": False}
    return (
        best_seconds(lambda: oco.run(oco.Learner(spec, domain), table, rounds, **options), 2)
        / rounds
    )


def time_checkpoint(arms):
    learner = oco.Learner("thompson", oco.arms(arms))
    return best_seconds(lambda: oco.Learner.load(learner.save()))


def make_row(name, sizes, seconds, megabytes=()):
    memory = " to ".join(f"{size:.0f}" for size in megabytes)
    times = map(show_time, seconds)
    return [
        name,
        f"{sizes[0]:,} to {sizes[1]:,}",
        *times,
        show_ratio(seconds[1] / seconds[0]),
        memory,
    ]


def scaling():
    rows = []
    for command, *sizes in PROGRAMS:
        costs = zip(*(cost_of(command.format(size)) for size in sizes))
        rows.append(make_row(f"`{command.format('N')}`", sizes, *costs))
    with tempfile.TemporaryDirectory() as folder:
        for name, write, usual in FILES:
            sizes = usual, 10 * usual
            rows.append(
                make_row(name, sizes, *zip(*(cost_of(write(Path(folder), n)) for n in sizes)))
            )
    for spec in BANDITS + CONVEX:
        sizes = (64, 640) if spec in BANDITS else (16, 160)
        rows.append(make_row(f"A round of `{spec}`", sizes, [time_round(spec, n) for n in sizes]))
    sizes = 10_000, 100_000
    rows.append(make_row("Saving and loading `thompson`", sizes, list(map(time_checkpoint, sizes))))
    print_table(["What", "N", "Usual", "Large", "Growth", "Memory (MB)"], rows)
