"""For pip: builds libocolearn with CMake, and puts it and its headers in the package."""

import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        alone = [f"-DOCO_{part}=OFF" for part in ("NS3", "TESTS", "PYTHON")]
        subprocess.run(["cmake", "-S", ".", "-B", self.build_temp, *alone], check=True)
        subprocess.run(["cmake", "--build", self.build_temp, "--parallel", "4"], check=True)
        package = Path(self.build_lib, "ocolearn")
        shutil.copytree("libocolearn/include/ocolearn", package / "include", dirs_exist_ok=True)
        shutil.copy(Path(self.build_temp, "lib", "libocolearn.so"), package)


setup(
    version=re.findall(r"project\(ocolearn VERSION (\S+)", Path("CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("ocolearn.libocolearn", [])],
    cmdclass={"build_ext": BuildLibrary},
    options={"build": {"build_base": "build-wheel"}},
)
