import os
import subprocess
import sys

from conftest import BIN

# Turkish has a decimal comma, and its capital I is not the capital of i.
SCRIPT = """
import locale, ocolearn as oco
locale.setlocale(locale.LC_ALL, "tr_TR.UTF-8")
assert locale.str(0.5) == "0,5"
learner = oco.Learner("TSALLIS-INF:LOW=-0.25,HIGH=1.5", oco.arms(2))
print(learner.spec, oco.Learner.load(learner.save()).spec, locale.str(0.5))
"""


def test_a_spec_reads_and_writes_the_same_in_any_locale(tmp_path):
    subprocess.run(
        ["localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / "tr_TR.UTF-8"], check=True
    )
    places = {"LOCPATH": str(tmp_path), "PYTHONPATH": str(BIN.parent / "python")}
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], env=os.environ | places)
    made, loaded, callers = output.decode().split()
    assert made == loaded and made.startswith("tsallis-inf:") and "low=-0.25,high=1.5" in made
    assert callers == "0,5"
