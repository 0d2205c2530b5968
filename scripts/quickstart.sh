#!/usr/bin/env bash
# Installs what is missing, builds, and compares the learners in four scenarios.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
cmake -S . -B build
cmake --build build --parallel "$(nproc)" --target oco-{beam,power,noma,mimo,routing,wifi}
for scenario in beam power noma mimo; do
    printf '\n== %s ==\n' "$scenario"
    build/bin/ocolearn run "scenarios/studies/$scenario.toml" --out "results/$scenario"
done
