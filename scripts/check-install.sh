#!/usr/bin/env bash
# The slow ways in, from the last commit.
#
#   sudo scripts/check-install.sh debian RELEASE FOLDER [CMAKE_PREFIX]    about 20 minutes
#   scripts/check-install.sh contrib NS3_TREE                             about an hour, if ns-3 is not yet built
#
# For Debian it makes a bare root in FOLDER/RELEASE, unless one is there, and works on copies of it.
# The release must have GCC 16. If it lacks CMake 4.4, give the folder of one that stands alone.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")

# Runs a script in a root, as a user. The mounts end with it.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands them
    unshare --mount sh -ec 'mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"
        exec chroot "$1" /usr/bin/env -i /usr/sbin/runuser --login "$2" --command "set -ex; $3"' - "$@"
}

check_debian() {
    local bare=$2/$1 root=$2/$1-built plain=$2/$1-plain
    mkdir -p "$2"
    [[ -d $bare ]] || debootstrap --variant=minbase --include=sudo "$1" "$bare"
    rm -rf --one-file-system "$root" "$plain"
    cp -a "$bare" "$root"
    cp -a "$bare" "$plain"
    if [[ -n $3 ]]; then
        cp -a "$3" "$root/opt/cmake"
        ln -s /opt/cmake/bin/{cmake,cpack,ctest} "$root/usr/local/bin"
    fi

    # The README's commands, by a user with sudo. Then the tests that CI leaves out.
    mkdir "$root/ocolearn"
    git -C "$checkout" archive HEAD | tar -x -C "$root/ocolearn"
    inside "$root" root 'useradd --create-home --shell /bin/bash user; chown -R user /ocolearn
        echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user'
    inside "$root" user 'cd /ocolearn; time scripts/quickstart.sh; cmake --install build --prefix ~/.local
        time scripts/test.sh -DOCO_WERROR=ON
        /usr/bin/python3 -m pytest -q -m slow tests
        cd build; cpack'

    # The package alone must bring all that it needs, and leave nothing behind.
    cp "$root"/ocolearn/build/ocolearn_*.deb "$plain/ocolearn.deb"
    inside "$plain" root 'apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends /ocolearn.deb
        ocolearn run /usr/share/ocolearn/studies/beam-picture.toml
        python3 -c "import ocolearn"
        apt-get purge -y -qq ocolearn
        test ! -e /usr/lib/python3/dist-packages/ocolearn'
}

check_contrib() {
    cd "$1"
    if [[ -e contrib/ocolearn ]]; then
        git -C contrib/ocolearn pull --ff-only "$checkout" HEAD
    else
        git clone "$checkout" contrib/ocolearn
    fi
    ./ns3 configure --enable-modules=ocolearn --enable-examples --enable-tests \
        --filter-module-examples-and-tests=ocolearn
    ./ns3 build
    for example in beam channel lte routing wifi; do
        ./ns3 run "ocolearn-$example-example"
    done
    for scenario in beam power noma mimo routing wifi; do
        ./ns3 run "oco-$scenario --duration=0.1 --outDir=build/oco-$scenario"
    done
    ./test.py | tee build/oco-tests.txt
    grep -q 'PASS.*ocolearn-channel' build/oco-tests.txt
    build/contrib/ocolearn/bin/ocolearn run contrib/ocolearn/scenarios/studies/beam-picture.toml \
        --out build/oco-study
}

case ${1-}:$# in
    debian:[34]) check_debian "$2" "$(realpath -m "$3")" "${4-}" ;;
    contrib:2) check_contrib "$2" ;;
    *) sed -n '2,8s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
echo "$1 $2: passed"
