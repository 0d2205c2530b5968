"""The ocolearn command. It lies outside the package, whose import loads BLAS."""

import os
import sys
from pathlib import Path


def main() -> int:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the command keeps the cores busy with whole runs
    from ocolearn import cli

    return cli.main(programs=Path(sys.argv[0]).resolve().parent)
