"""The learners from Python, beside whichever peers can be imported."""

import contextlib
import importlib
import importlib.util
import io
import resource
import shutil
import subprocess
import tempfile

from timing import best_seconds, print_table, show_ratio, show_time

import numpy as np

import ocolearn as oco

ROUNDS = 20_000
MEANS = np.linspace(0.1, 0.9, 64)
ACKS = (np.random.default_rng(1).random((64, ROUNDS)) < MEANS[:, None]).astype(float).tolist()


def our_loop():
    learner = oco.Learner("ucb", oco.arms(64))
    for t in range(ROUNDS):
        arm, ticket = learner.choose_arm()
        learner.observe_reward(ticket, ACKS[arm][t])


def our_call():
    oco.run(oco.Learner("ucb", oco.arms(64)), MEANS, ROUNDS, coins=True)


def numpy_loop():
    wins, counts = np.zeros(64), np.full(64, 1e-9)
    for t in range(ROUNDS):
        arm = np.argmax(wins / counts + np.sqrt(1.25 * np.log(t + 2) / counts))
        wins[arm] += ACKS[arm][t]
        counts[arm] += 1


def smpybandits_loop():
    with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
        policy = importlib.import_module("SMPyBandits.Policies.UCB").UCB(64)
        policy.startGame()
        for t in range(ROUNDS):
            arm = policy.choice()
            policy.getReward(arm, ACKS[arm][t])


def time_vowpal_wabbit():
    """Its own program on logged rounds, less what it takes to start."""
    lines = [f"{t % 64 + 1}:{-ACKS[t % 64][t]}:0.015625 | x\n" for t in range(ROUNDS)]

    def play(text):
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(text)
            file.flush()
            start = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            subprocess.run(["vw", "--cb_explore=64", "--quiet", "-d", file.name], check=True)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - start

    return (play("".join(5 * lines)) - play(lines[0])) / (5 * ROUNDS)


def our_mxl(gradient):
    learner = oco.Learner("mxl", oco.spectrahedron(len(gradient)))
    for _ in range(1000):
        learner.observe_gradient(learner.choose_point()[1], gradient)


def numpy_mxl(gradient):
    for t in range(1, 1001):
        values, vectors = np.linalg.eigh(gradient * (t**0.5 / np.linalg.norm(gradient)))
        weights = np.exp(values - values[-1])
        (vectors * (weights / (weights.sum() + np.exp(-values[-1])))) @ vectors.conj().T


def compare_fits():
    from sklearn import datasets, neighbors, preprocessing

    wine = datasets.load_wine()
    kept = np.arange(len(wine.target)) % 5 > 0
    data = preprocessing.scale(wine.data[kept]), wine.target[kept]
    ours = best_seconds(lambda: oco.fit_metric(*data))
    peers = {"scikit-learn's NCA": neighbors.NeighborhoodComponentsAnalysis}
    if importlib.util.find_spec("metric_learn"):
        module = importlib.import_module("metric_learn")
        peers |= {"LMNN": module.LMNN, "ITML": module.ITML_Supervised}
    return [
        ("A metric for Wine", name, ours, best_seconds(lambda: peer().fit(*data)))
        for name, peer in peers.items()
    ]


def python():
    loop, call = (best_seconds(play) / ROUNDS for play in (our_loop, our_call))
    peers = {
        "numpy": ("NumPy", numpy_loop),
        "SMPyBandits": ("SMPyBandits", smpybandits_loop),
    }
    rows = [
        ("A `ucb` round, 64 arms", name, loop, best_seconds(play) / ROUNDS)
        for module, (name, play) in peers.items()
        if importlib.util.find_spec(module)
    ]
    rows.append(("The same, inside `oco.run`", "NumPy", call, rows[0][3]))
    if shutil.which("vw"):
        rows.append((rows[-1][0], "Vowpal Wabbit's `cb_explore`", call, time_vowpal_wabbit()))
    for d in (4, 16):
        v = np.random.default_rng(d).normal(size=(d, 2 * d)).view(complex)
        times = (best_seconds(lambda: play(v + v.conj().T)) / 1000 for play in (our_mxl, numpy_mxl))
        rows.append((f"An `mxl` round, d = {d}", "NumPy", *times))
    rows += compare_fits()
    cells = [
        [what, name, show_time(ours), show_time(theirs), show_ratio(theirs / ours)]
        for what, name, ours, theirs in rows
    ]
    print_table(["From Python", "Peer", "Ours", "Theirs", "Ratio"], cells)
