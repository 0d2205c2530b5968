#!/usr/bin/env bash
# Checks layout, lints and types. Needs a configured build/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh git clang-{format,tidy}-22 flake8 mypy shellcheck libeigen3-dev
tracked() { git ls-files -z --cached --others --exclude-standard "$@"; }

tracked '*.c' '*.h' '*.cc' | xargs -0 clang-format-22 --dry-run --Werror
tracked '*.sh' .ci/run cmake/prerm | xargs -0 shellcheck
tracked '*.py' scripts/ocolearn.in | xargs -0 /usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy scripts/ocolearn scripts/*.py setup.py

tidy() {
    xargs -0 -P "$(nproc)" -I FILE clang-tidy-22 --quiet FILE "$@" 2>&1 |
        { grep -v ' generated\.$' || true; }
}
tracked '*.c' | tidy -p build

# With its usual budget, the analyser spends minutes inside ns-3's templates.
budget=(-Xclang -analyzer-config -Xclang max-nodes=75000 -isystem/usr/include/eigen3)
tracked '*.cc' ':!ns3-module/model' ':!ns3-module/helper' ':!scenarios/*/oco-*' |
    tidy -p build "${budget[@]/#/--extra-arg=}"

# Most of a file's time goes on ns-3's headers, so each of these groups is checked as one file.
# The analyser looks into the files that are included by one of this name.
unify() {
    local count=0 file
    while read -r -d '' file; do
        # Each file's NS_LOG component is a static of the same name.
        printf '#define g_log g_log%d\n' $((count++))
        printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n#undef g_log\n' "$PWD/$file"
    done < <(tracked "${@:2}") >"build/UnifiedSource-$1.cc"
}
unify model 'ns3-module/model/*.cc'
unify scenarios 'ns3-module/helper/*.cc' 'scenarios/*/oco-*.cc'
read -ra igraph < <(pkg-config --cflags-only-I igraph)
# Across files, it takes the test for null in each copy of a Ptr as a sign that the Ptr may be null.
printf '%s\0' build/UnifiedSource-*.cc |
    tidy --checks=-clang-analyzer-core.uninitialized.UndefReturn -- "${budget[@]}" \
        "$(grep -o -- '-std=\S*' build/install/ns3-ocolearn.pc)" \
        -Ilibocolearn/include -Ibuild/ns3-module/include -Ins3-module/model -Iscenarios \
        -DNS3_LOG_ENABLE "${igraph[@]}"
