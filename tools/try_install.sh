#!/bin/bash
# Tries the installer in a Debian root of this machine's architecture, and leaves the machine as it was.
#   sudo tools/try_install.sh bookworm|trixie FOLDER [install|tests]
# `install` installs, serves, repairs, fails an upgrade and removes; `tests` runs the tests on that release's numpy.
# It needs debootstrap and unshare, and takes what is committed. FOLDER is made if missing, and can be reused.
set -euo pipefail
# shellcheck source=tools/debian_root.sh
source "$(dirname "$0")/debian_root.sh"

NAME=tavern-companion
DATA=/var/lib/$NAME
INSTALL=/source/systemd/install.sh
PYTHON=/opt/$NAME/current/bin/python

passed() { echo "PASSED: $*"; }
fail() { echo "FAILED: $*" >&2; exit 1; }

enter_root() {
    local release=${1:?bookworm or trixie} root=${2:?a folder} trial=${3:-install}
    make_root "$release" "$root"
    in_root "$root" bash /source/tools/try_install.sh inside "$trial"
}

# systemd cannot run here, so a script plays its part, in a network that has only loopback.
run_service() {
    unshare --net "$PYTHON" /source/tools/stand_in_systemd.py "/etc/systemd/system/$NAME.service" "$@"
}

try_install() {
    $INSTALL --purge
    cp /etc/avahi/avahi-daemon.conf /tmp/avahi.before 2>/dev/null || rm -f /tmp/avahi.before
    $INSTALL --name dragon
    $PYTHON -c 'import sys, cv2, numpy; print(sys.version.split()[0], cv2.__version__, numpy.__file__)'
    systemd-analyze verify --recursive-errors=no "/etc/systemd/system/$NAME.service"
    systemd-analyze security --offline=true "/etc/systemd/system/$NAME.service" | tail -n 1
    systemctl --quiet is-enabled $NAME
    run_service start
    passed "it installs, and serves on port 80 as its own user with no network"

    espeak-ng -v en-gb -s 150 -w /tmp/call.wav "five three"
    companion hear --json /tmp/call.wav | tee /tmp/heard.json
    grep -q '"53"' /tmp/heard.json || fail "five three was not heard"
    passed "it hears a synthetic voice's call, on this release's numpy"

    echo "# mine" >>/etc/$NAME/config.toml
    local keys
    keys=$(cat $DATA/*.key)
    rm /opt/$NAME/current/bin/companion
    $INSTALL
    run_service resume
    [[ $keys == "$(cat $DATA/*.key)" ]] || fail "a key changed"
    grep -qx "# mine" /etc/$NAME/config.toml || fail "the settings were replaced"
    [[ $(grep '^host-name=' /etc/avahi/avahi-daemon.conf) == host-name=dragon ]] || fail "the name changed"
    passed "a second run repairs it, and keeps the game, the keys, the settings and the name"

    if PIP_NO_INDEX=1 $INSTALL &>/dev/null; then fail "an upgrade with no packages succeeded"; fi
    run_service resume
    [[ $(find /opt/$NAME -maxdepth 1 -name 'release-*' | wc -l) == 1 ]] || fail "a release was left behind"
    passed "a failed upgrade leaves a box that plays"
}

try_removal() {
    $INSTALL --uninstall
    [[ -s $DATA/host.key && ! -e /opt/$NAME && ! -e /usr/local/bin/companion ]] || fail "uninstall"
    $INSTALL --purge
    [[ -z $(find /etc /opt /var/lib -name "*$NAME*") ]] || fail "purge left files"
    [[ ! -e /tmp/avahi.before ]] || cmp /tmp/avahi.before /etc/avahi/avahi-daemon.conf
    passed "uninstall keeps the data, and purge leaves nothing"
}

try_tests() {
    $INSTALL
    cd /source
    local numpy
    numpy=$($PYTHON -c 'import numpy; print(numpy.__version__)')
    apt-get install -qq --no-install-recommends strace shellcheck
    $PYTHON -m pip install --quiet "numpy==$numpy" pytest pytest-timeout hypothesis psutil playwright \
        axe-playwright-python trimesh manifold3d piexif simplejpeg videodev2
    $PYTHON -m pip install --quiet --no-deps picamera2==0.3.38
    $PYTHON -c 'import sys, cv2, numpy; print(sys.version.split()[0], cv2.__version__, numpy.__version__)'
    TAVERN_MODELS=/opt/$NAME/models $PYTHON -m pytest -q -m "not browser"
}

case "${1-} ${2-}" in
    "inside install") try_install; try_removal ;;
    "inside tests") try_tests ;;
    *) enter_root "$@" ;;
esac
