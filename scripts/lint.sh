#!/usr/bin/env bash
# Checks layout, lints and types. Needs a configured build/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh git clang-format clang-tidy flake8 mypy shellcheck libeigen3-dev
tracked() { git ls-files -z --cached --others --exclude-standard "$@"; }

tracked '*.c' '*.h' '*.cc' | xargs -0 clang-format --dry-run --Werror
tracked '*.sh' .ci/run | xargs -0 shellcheck
tracked '*.py' scripts/ocolearn.in | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy scripts/ocolearn scripts/*.py

tidy() {
    xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet "$@" 2>&1 |
        { grep -v ' generated\.$' || true; }
}
tracked '*.c' | tidy
# With its usual budget, the analyser spends minutes inside ns-3's templates.
budget=(-Xclang -analyzer-config -Xclang max-nodes=75000 -isystem/usr/include/eigen3)
tracked '*.cc' | tidy "${budget[@]/#/--extra-arg=}"
