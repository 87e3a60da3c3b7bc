#!/usr/bin/env bash
# Tests the module in contrib/ of ns-3 source trees, with asserts and warnings as errors:
#     test/in-contrib.sh [bookworm | trixie | FOLDER]...
# A Debian release stands for its ns-3 source package: 3.37 in bookworm, 3.43 in trixie; both by
# default. A folder is an ns-3 tree, which is reconfigured. PROFILE=optimized changes the build.
set -euo pipefail
module=$(realpath "$(dirname "$0")/..")
# Not "contrib": ./ns3 run finds no program in a tree below a folder of that name.
work=$module/build/trees

# Unpacks a release's source package without touching the system's package lists.
unpack() {
    local release=$1 mirror
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | sed -n 1p)
    mkdir -p "$work/$release/lists/partial"
    cd "$work/$release"
    echo "deb-src $mirror $release main" >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o APT::Sandbox::User=root)
    "${apt[@]}" update
    "${apt[@]}" source ns3
    mv ns3-*/ns-3.*/ tree
}

check() {
    cd "$1"
    if [[ $(realpath -m contrib/wsn) != "$module" ]]; then
        if [[ -e contrib/wsn && ! -e contrib/wsn/.copy ]]; then
            echo "$PWD/contrib/wsn is not this script's copy of the module; move it away" >&2
            exit 1
        fi
        rm -rf contrib/wsn
        mkdir contrib/wsn
        touch contrib/wsn/.copy
        cp -rp "$module"/{CMakeLists.txt,model,helper,examples,test,doc} contrib/wsn
    fi
    # ./ns3 refuses to run under the name root, which a container may have to.
    export USER=wsn
    ./ns3 configure -G Ninja -d "${PROFILE:-debug}" --enable-asserts --enable-werror \
        --enable-tests --enable-examples --disable-python --disable-gtk \
        --enable-modules="${MODULES:-wsn}" --filter-module-examples-and-tests=wsn
    cmake --build cmake-cache --parallel "$(nproc)" -- -k 0
    ./test.py --no-build
    ./ns3 run --no-build "wsn-monitor --n=100"
}

(($#)) || set -- bookworm trixie
"$module/.ci/install-packages" dpkg-dev python3
for tree in "$@"; do
    if [[ ! -d $tree ]]; then
        [[ -d $work/$tree/tree ]] || (unpack "$tree")
        tree=$work/$tree/tree
    fi
    (check "$tree")
done
echo "The module passes in: $*"
