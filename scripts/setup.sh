#!/usr/bin/env bash
# Installs whichever of the Debian packages that ocolearn needs are missing, and any others named.
set -euo pipefail

packages=(
    build-essential cmake pkg-config libopenblas-dev liblapacke-dev zlib1g-dev
    libcunit1-dev nlohmann-json3-dev libigraph-dev
    # ns-3's CMake package needs all of these, but does not pull them in.
    libns3-dev ns3 libgsl-dev libsqlite3-dev libxml2-dev libpython3-dev
    python3 python3-{cffi,jinja2,matplotlib,numpy,pandas,pylatexenc,scipy,tabulate,tqdm}
    "$@"
)

if ! command -v dpkg-query >/dev/null; then
    echo "This script needs Debian's tools. Install the equivalents of: ${packages[*]}" >&2
    exit 1
fi

missing=()
for package in "${packages[@]}"; do
    status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $status == installed* ]] || missing+=("$package")
done

if ((${#missing[@]})); then
    echo "Installing ${missing[*]}"
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
