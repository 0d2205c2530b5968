"""The quick ways in, each away from the checkout. scripts/check-install.sh has the slow ones."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from conftest import BIN, ROOT
from support.manual import blocks_of

BUILD = BIN.parent
(C_PROGRAM,) = (block.code for block in blocks_of("docs/c-api.md", "c"))
(SCRIPT,) = (block.code for block in blocks_of("docs/tutorial.md", "cpp"))
FINDING, FETCHING = (block.code for block in blocks_of("docs/install.md", "cmake"))
FIND_LINE = re.search(r"find_package.*\n", FINDING)[0]
FINDING_C = FINDING.replace("C CXX", "C").replace(".cc", ".c").replace("::ns3", "::ocolearn")
USE_PACKAGE = "import ocolearn as o; print(o.Learner('fixed:arm=2', o.arms(3)).choose_arm()[0])"


def call(*words, cwd=None, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    process = subprocess.run(words, cwd=cwd, env=environment, capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def build_with_cmake(folder, lists, source, *options):
    (folder / "CMakeLists.txt").write_text(lists)
    (folder / re.search(r"mine\.\w+", lists)[0]).write_text(source)
    call("cmake", "-S", folder, "-B", folder / "build", *options)
    call("cmake", "--build", folder / "build", "--parallel", "2")
    return call(folder / "build" / "mine")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Moved after it was installed, so that any path to where it was would break."""
    folder = tmp_path_factory.mktemp("install")
    call("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("git") / "ocolearn"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns("build*", "results", ".*", "tests"))
    call("git", "init", "--initial-branch=main", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All", cwd=folder)
    return folder


def check_runs_from(prefix, folder):
    loaded = call("ldd", prefix / "bin/oco-beam")
    assert loaded.count(f"=> {prefix}/") == 2 and str(BUILD) not in loaded
    for program in prefix.glob("bin/oco-*"):
        call(program, "--duration=0.01", cwd=folder)
        assert (
            f"oco-{json.loads((folder / 'summary.json').read_text())['scenario']}" == program.name
        )
    assert len(list(prefix.glob("bin/oco-*"))) == 6
    call(
        prefix / "bin/ocolearn",
        "run",
        prefix / "share/ocolearn/studies/beam-picture.toml",
        cwd=folder,
    )
    assert "track" in (folder / "results/beam-picture/report.html").read_text()
    packages = prefix / "lib/python3/dist-packages"
    assert call(sys.executable, "-c", USE_PACKAGE, cwd=folder, PYTHONPATH=packages) == "2\n"


def test_everything_runs_from_a_prefix(prefix, tmp_path):
    check_runs_from(prefix, tmp_path)


def test_everything_runs_from_the_debian_package(tmp_path):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("ocolearn_*.deb")
    needs = call("dpkg-deb", "--field", package, "Depends")
    assert all(name in needs for name in ("libns3", "liblapacke", "openblas", "python3-cffi"))
    call("dpkg-deb", "--extract", package, tmp_path / "root")
    check_runs_from(tmp_path / "root/usr", tmp_path)


def test_the_library_has_a_soname_and_exports_its_headers_names_alone(prefix):
    (library,) = prefix.glob("lib*/**/libocolearn.so.0")
    assert re.search(r"SONAME +libocolearn\.so\.0\n", call("objdump", "-p", library))
    exported = call("nm", "--dynamic", "--defined-only", "--just-symbols", library).split()
    headers = "".join(header.read_text() for header in prefix.glob("include/ocolearn/*.h"))
    assert set(exported) == set(re.findall(r"^OCO_API [^(]*\b(oco_\w+)\(", headers, re.MULTILINE))


def test_find_package_builds_a_c_program(prefix, tmp_path):
    lists = FINDING_C.replace("REQUIRED COMPONENTS ns3", "REQUIRED")
    assert (
        build_with_cmake(tmp_path, lists, C_PROGRAM, f"-DCMAKE_PREFIX_PATH={prefix}") == "beam 42\n"
    )


def test_find_package_builds_an_ns3_script(prefix, tmp_path):
    output = build_with_cmake(tmp_path, FINDING, SCRIPT, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "were acknowledged" in output


def test_pkg_config_builds_a_c_program(prefix, tmp_path):
    """The tutorial, in test_manual.py, builds an ns-3 script this way."""
    (tmp_path / "main.c").write_text(C_PROGRAM)
    (folder,) = prefix.glob("lib*/**/pkgconfig")
    flags = shlex.split(
        call("pkg-config", "--cflags", "--libs", "ocolearn", PKG_CONFIG_PATH=folder)
    )
    call("cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", "main.c", *flags, cwd=tmp_path)
    assert call(tmp_path / "a.out") == "beam 42\n"


def test_fetch_content_builds_the_library_alone_for_a_c_program(repository, tmp_path):
    lists = FINDING_C.replace(re.search(r"find_package.*\n", FINDING_C)[0], FETCHING)
    url = f"-DOCOLEARN_URL={repository.as_uri()}"
    assert build_with_cmake(tmp_path, lists, C_PROGRAM, url) == "beam 42\n"
    assert not list(tmp_path.rglob("libns3-ocolearn*"))


@pytest.mark.slow
def test_fetch_content_builds_an_ns3_script(repository, tmp_path):
    url = f"-DOCOLEARN_URL={repository.as_uri()}"
    output = build_with_cmake(tmp_path, FINDING.replace(FIND_LINE, FETCHING), SCRIPT, url)
    assert "were acknowledged" in output


@pytest.mark.parametrize("way", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_pip_installs_the_package_and_its_command(repository, tmp_path, way):
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", tmp_path / "env")
    python, source = tmp_path / "env/bin/python", f"git+{repository.as_uri()}"
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--no-deps"]
    if way == "wheel":
        checkout = shutil.copytree(repository, tmp_path / "checkout")
        call(python, "-m", "pip", "wheel", *offline, checkout, cwd=tmp_path)
        shutil.rmtree(checkout)
        (source,) = tmp_path.glob("ocolearn-*-linux_*.whl")
    call(python, "-m", "pip", "install", *offline, source)
    assert call(python, "-c", USE_PACKAGE, cwd=tmp_path) == "2\n"
    call(tmp_path / "env/bin/ocolearn", "replay", "--means=0.2,0.8", "--rounds=50", cwd=tmp_path)
    assert list(tmp_path.glob("results/*/report.html"))
