#!/usr/bin/env bash
# Installs what is missing, builds, and compares the learners in every scenario.
set -euo pipefail
cd "$(dirname "$0")/.."

scenarios=(beam power noma mimo)
scripts/setup.sh
cmake -S . -B build
cmake --build build --parallel "$(nproc)" --target "${scenarios[@]/#/oco-}"
for scenario in "${scenarios[@]}"; do
    printf '\n== %s ==\n' "$scenario"
    build/bin/ocolearn run "scenarios/studies/$scenario.toml" --out "results/$scenario"
done
