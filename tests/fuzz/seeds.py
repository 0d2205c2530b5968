"""Writes a few valid inputs for each fuzzer, in folders of their names under the one given."""

import json
import sys
from pathlib import Path

SETTINGS = "carrierFrequency\t60e9\ntotalTimeDuration\t0.002\nnumberOfTimeDivisions\t2\n|"
RAYS = {"Delay": "1e-8,2e-8", "Gain": "-70,-85", "Phase": "0,3.1", "AODEL": "90,80"}
RAYS |= {"AODAZ": "0,40", "AOAEL": "90,100", "AOAAZ": "180,140"}
FILES = [
    "q" + SETTINGS + "\n".join(["2", *RAYS.values()] * 2),
    "j"
    + SETTINGS
    + json.dumps({"TX": 0, "RX": 1} | {k: [json.loads(f"[{v}]")] * 2 for k, v in RAYS.items()}),
    "cns3::UniformPlanarArray\nAntennaElement,ns3::IsotropicAntennaModel\n"
    "AntennaVerticalSpacing,0.5\nAntennaHorizontalSpacing,0.5\nNumRows,1\nNumColumns,2\n"
    "2\n2\n(0.7,0);(0.7,0)\n(0.7,0);(-0.7,0)\n",
    'm$node_(0) set X_ 30\n$node_(0) set Y_ 5\n$ns_ at 0.0003 "$node_(0) setdest 40 9 14"\n',
]


def checkpoints():
    data = Path(__file__).parents[1] / "data"
    yield from (file.read_bytes() for file in sorted(data.glob("format-3/*.oco")))
    stored = (data / "format-1.bin").read_bytes()
    for part in stored.split(b"OCOLEARN")[1:]:
        yield (b"OCOLEARN" + part)[: int.from_bytes(part[8:16], "little")]


saved = list(checkpoints())
# Each domain without a task, and arms with every part of one.
KINDS = [*range(9), 9 * 15, 9 * 15 + 1, 9 * 7 + 1]
specs = [bytes([kind]) + each[32:].split(b"\0")[0] for each in saved for kind in KINDS]
for name, seeds in {"checkpoint": saved, "spec": specs, "files": map(str.encode, FILES)}.items():
    folder = Path(sys.argv[1], name)
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed)
