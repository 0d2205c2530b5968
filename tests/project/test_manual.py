"""Every command and snippet in the manual. test_install.py has those of building and installing."""

import json
import os
import re
import subprocess

import pytest
from conftest import BIN, ROOT, study
from support.manual import BLOCK, PAGES, blocks_of
from support.networks import gml
from support.user_files import CODEBOOK, CONFIG, FILES, MOVES, TEXT

NAMES = [str(page.relative_to(ROOT)) for page in PAGES]
# What the fragments of C++ take for granted.
PRELUDE = """
#include "ns3/core-module.h"
#include "ns3/ocolearn-module.h"
#include "ns3/wifi-helper.h"
using namespace ns3;
Ptr<Node> base, user, source, sink;
"""


def pages_with(language):
    return pytest.mark.parametrize("page", [name for name in NAMES if blocks_of(name, language)])


def lay_out_users_files(home):
    """The files that the manual's commands name."""
    images = b"".join(bytes([200 * (n % 2) + n, n % 7, n % 5, n % 3]) for n in range(40))
    sizes = b"".join(size.to_bytes(4, "big") for size in (40, 2, 2))
    files = {
        CONFIG.replace("trace", "room"): FILES[CONFIG],
        TEXT.replace("trace", "room"): FILES[TEXT],
        **dict.fromkeys(["8x8.txt", "2x2.txt"], FILES[CODEBOOK]),
        "walk.ns_movements": FILES[MOVES],
        "network.gml": gml([("Paris", 48.9, 2.4), ("Rome", 41.9, 12.5)], [(0, 1)]),
        "weights.txt": "Paris Rome 1\nRome Paris 1\n",
        "beams.csv": "a,b,c\n-60,-80,-90\n-75,-65,-90\n",
        "wine.csv": "x,y,class\n"
        + "".join(f"{n * n % 7},{n % 2 * 9 + n % 3},{n % 2}\n" for n in range(40)),
        "train-images-idx3-ubyte": b"\0\0\x08\x03" + sizes + images,
        "train-labels-idx1-ubyte": b"\0\0\x08\x01" + sizes[:4] + bytes([0, 1] * 20),
    }
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def check_own_problem(printed, folder):
    def received(policy):
        return sum(map(float, re.findall(rf"{policy}: UE \d received (\S+)", printed)))

    assert 0 < 1.3 * received("random") < received("klucb") <= received("oracle")
    learner, hop, oracle, equal, tdd, loss, noise = (
        json.loads((folder / name / "summary.json").read_text())["metrics"]
        for name in ("learner", "hop", "oracle", "equal-rate", "tdd", "loss", "noise")
    )
    assert hop["reward_mean"] < learner["reward_mean"] < oracle["reward_mean"]
    assert oracle["dynamic_regret"] == hop["fastest_mcs"] == 0 < learner["fastest_mcs"]
    assert 0 < equal["goodput_mbps"] < 0.9 * learner["goodput_mbps"]  # the weak UE takes more slots
    assert tdd["rounds"] == 0.8 * learner["rounds"]
    assert 0 < loss["ack_rate"] < 0.999
    assert loss["ack_rate"] == pytest.approx(noise["ack_rate"], abs=1e-4)


@pages_with("sh")
def test_the_commands_run(tmp_path, page):
    lay_out_users_files(tmp_path)
    (tmp_path / "build").symlink_to(BIN.parent)
    (tmp_path / "libocolearn").symlink_to(ROOT / "libocolearn")
    script = "".join(
        f"cat >{block.file} <<'END'\n{block.code}END\n" if block.file else block.code
        for block in blocks_of(page)
        if block.file or block.language == "sh"
    )
    environment = os.environ | {"HOME": str(tmp_path)}
    shell = subprocess.run(
        ["bash", "-exc", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert shell.returncode == 0, shell.stderr
    if "tutorial" in page:
        acks, blocks = re.search(r"(\d+) of (\d+) blocks", shell.stdout).groups()
        assert int(acks) > 0.9 * int(blocks) > 10000
        assert "stay" in (tmp_path / "first-steps/beams/results.csv").read_text()
    if "extending" in page:
        check_own_problem(shell.stdout, tmp_path / "sub-bands")
    if "ns3-module" in page:
        assert "runs track" in shell.stderr and "transport block 0" in shell.stderr


@pytest.mark.parametrize("block", blocks_of("docs/studies.md", "toml"), ids=lambda _: "")
def test_the_studies_run(tmp_path, block):
    text = re.sub(r"^(runs = .*|duration = .*|\[options\])\n", "", block.code, flags=re.MULTILINE)
    shorter = f"runs = 2\ntuning_runs = 2\noptions.duration = 0.05\n{text}"
    assert study(tmp_path, shorter).returncode == 0


def test_the_fragments_of_cpp_compile():
    fragments = [block.code for name in NAMES for block in blocks_of(name, "cpp") if not block.file]
    bodies = [re.sub(r"#include.*", "", code) for code in fragments]
    source = PRELUDE + "".join(f"void f{i}() {{{body}}}\n" for i, body in enumerate(bodies))
    folders = [f"-I{BIN.parent}/ns3-module/include", f"-I{ROOT}/libocolearn/include"]
    standard = re.search(r"-std=\S+", (BIN.parent / "install/ns3-ocolearn.pc").read_text())[0]
    command = ["c++", standard, "-fsyntax-only", *folders, "-xc++", "-"]
    assert fragments and subprocess.run(command, input=source, text=True).returncode == 0


def test_no_block_is_of_a_kind_that_nothing_checks():
    elsewhere = {"python": "docs/python.md", "c": "docs/c-api.md", "cmake": "docs/install.md"}
    elsewhere |= {"toml": "docs/studies.md"}
    for name in NAMES:
        for block in blocks_of(name):
            checked = block.file or block.language in ("sh", "cpp", "text")
            assert checked or elsewhere.get(block.language) == name, (name, block)


@pytest.mark.parametrize("page", NAMES)
def test_every_link_leads_somewhere(page):
    prose = BLOCK.sub("", (ROOT / page).read_text())
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_every_learner_is_credited():
    table = (ROOT / "docs/options.md").read_text().split("\n|---")[1].split("\n\n")[0]
    learners = re.findall(r"^\| (`\S+`)", table, re.MULTILINE)
    credits = (ROOT / "docs/credits.md").read_text()
    assert len(learners) > 20 and [name for name in learners if name not in credits] == []
