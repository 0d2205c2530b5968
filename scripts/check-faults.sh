#!/usr/bin/env bash
# Looks for faults under the sanitizers.
#
#   scripts/check-faults.sh library           the unit tests; CI runs this
#   scripts/check-faults.sh module            the module's suites, and every scenario
#   scripts/check-faults.sh fuzz [SECONDS]    each parser, for that long (300)
set -euo pipefail
cd "$(dirname "$0")/.."
MEMORY="-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
export OPENBLAS_NUM_THREADS=1

# The folder, the sanitizers' flags, the targets, and options for CMake.
build() {
    cmake -S . -B "$1" -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="-O1 -g1 $2" "${@:4}"
    # shellcheck disable=SC2086 # the targets are words
    cmake --build "$1" --parallel "$(nproc)" --target $3
}

case ${1-} in
    library)
        alone=(-DOCO_NS3=OFF -DOCO_PYTHON=OFF -DOCO_WERROR=ON)
        build build-sanitized "$MEMORY -O2" "unit-tests allocation-tests" "${alone[@]}"
        build build-threaded -fsanitize=thread unit-tests "${alone[@]}"
        ctest --test-dir build-sanitized --parallel "$(nproc)" --output-on-failure
        # ThreadSanitizer cannot start under the widest address randomisation.
        setarch --addr-no-randomize build-threaded/bin/unit-tests threads.c
        ;;
    module)
        programs=(oco-{beam,power,noma,mimo,routing,wifi} ocolearn-{beam,channel,lte,routing,wifi}-example)
        build build-module "$MEMORY" "ns3-module-tests ${programs[*]}"
        export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
        ctest --test-dir build-module --parallel "$(nproc)" --output-on-failure --tests-regex '^ns3-'
        # Python cannot load the library without the sanitizers' runtime, so no study runs here.
        OCO_BIN=$PWD/build-module/bin /usr/bin/python3 -m pytest -q -k 'not (memory or blas or study)' \
            tests/project/test_examples.py tests/scenarios/test_{limits,users_files,scenarios,routing,routing_files,wifi}.py
        ;;
    fuzz)
        scripts/setup.sh clang-22 libclang-rt-22-dev
        CC=clang-22 CXX=clang++-22 build build-fuzzed "$MEMORY -fsanitize=fuzzer-no-link" \
            "fuzz-spec fuzz-checkpoint fuzz-files"
        cd build-fuzzed
        /usr/bin/python3 ../tests/fuzz/seeds.py corpus
        printf '%s\n' spec checkpoint files | xargs -P "$(nproc)" -I NAME \
            env bin/fuzz-NAME -max_total_time="${2-300}" -timeout=20 -verbosity=0 -print_final_stats=1 \
            -artifact_prefix=NAME- corpus/NAME
        ;;
    *) sed -n '2,6s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
