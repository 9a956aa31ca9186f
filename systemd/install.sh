#!/bin/bash
# Installs, repairs, upgrades or removes Tavern Companion on Raspberry Pi OS. See docs/installing.md.
set -euo pipefail
umask 022

NAME=tavern-companion
HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
HOME_DIR=/opt/$NAME
CONFIG=/etc/$NAME/config.toml
DATA=/var/lib/$NAME
UNIT=/etc/systemd/system/$NAME.service
RULES=/etc/polkit-1/rules.d/50-$NAME.rules
WIFI_CONF=/etc/NetworkManager/conf.d/$NAME.conf
COMMAND=/usr/local/bin/companion
AVAHI=/etc/avahi/avahi-daemon.conf
PACKAGES=(python3-venv python3-numpy alsa-utils espeak-ng fonts-dejavu-core
    avahi-daemon network-manager wpasupplicant dnsmasq-base polkitd)
BOOT_LINE=/boot/firmware/cmdline.txt
MEMORY=/proc/meminfo

action=install_box country="" box_name="" piper="" kit=config.toml release=""

usage() {
    cat <<END
Usage: sudo $0 [OPTIONS]

Installs Tavern Companion. Run it again to repair or upgrade: the settings and the nights stay.

  --country XX   the country whose Wi-Fi rules apply, such as GB or US, if none is set yet
  --name NAME    answer to NAME.local (default: tavern), in place of the Pi's old name
  --one-button   begin with the settings of the one-button kit
  --piper        install the natural voice, even with less than 2 GB of memory
  --no-piper     leave it out
  --uninstall    remove the program, and keep the settings and the nights
  --purge        remove the program, the settings and the nights; packages and saved Wi-Fis stay
END
}

fail() { echo "$*" >&2; exit 1; }
step() { echo "==> $*"; }
has() { command -v "$1" >/dev/null; }
systemd_runs() { [[ -d /run/systemd/system ]]; }  # not so in a chroot, or while building an image
as_service() { (cd "$DATA" && runuser -u "$NAME" -- "$@"); }

read_options() {
    while (($#)); do
        case $1 in
            --country)
                [[ ${2-} =~ ^[A-Za-z]{2}$ ]] || fail "--country needs two letters, such as GB or US."
                country=${2^^}; shift ;;
            --name)
                [[ ${2-} =~ ^[a-z0-9]([a-z0-9-]{0,30}[a-z0-9])?$ ]] ||
                    fail "--name needs up to 32 small letters, digits and hyphens."
                box_name=$2; shift ;;
            --one-button) kit=one-button.toml ;;
            --piper) piper=yes ;;
            --no-piper) piper=no ;;
            --uninstall) action=uninstall ;;
            --purge) action=purge ;;
            -h | --help) usage; exit 0 ;;
            *) fail "There is no option $1: see --help." ;;
        esac
        shift
    done
}

check_system() {
    grep -Eqs '^VERSION_CODENAME=(bookworm|trixie)$' /etc/os-release ||
        fail "This needs Raspberry Pi OS Bookworm or Trixie."
    [[ $(dpkg --print-architecture) == *64 ]] || fail "This needs the 64-bit Raspberry Pi OS."
    [[ -f $HERE/../pyproject.toml ]] || fail "Run this from a whole copy of the project."
}

# A Pi keeps its Wi-Fi off until it knows whose radio rules apply.
set_wifi_country() {
    has raspi-config || return 0
    if [[ -z $country ]]; then
        wifi_country_is '[A-Z]' && return 0
        fail "No Wi-Fi country is set: run this again with --country and yours, such as --country GB."
    fi
    raspi-config nonint do_wifi_country "$country" || true  # it can fail at a later step, with the country set
    wifi_country_is "$country" || fail "$country is not a Wi-Fi country."
}

wifi_country_is() { grep -qs "cfg80211.ieee80211_regdom=$1" "$BOOT_LINE"; }

install_packages() {
    step "Installing system packages"
    apt-get update -qq || fail "The package lists cannot be fetched: installing needs the internet."
    if has raspi-config; then
        apt_install python3-picamera2
        PACKAGES+=(python3-lgpio)
        raspi-config nonint do_i2c 0
    else
        echo "This is not Raspberry Pi OS, so the camera module and the pins are left out."
    fi
    # Upgrading NetworkManager or wpa_supplicant under an SSH session can cost a Pi its Wi-Fi.
    apt_install --no-upgrade "${PACKAGES[@]}"
}

apt_install() { DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"; }

create_user() {
    id "$NAME" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$NAME"
    for group in audio gpio i2c video; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" "$NAME"
    done
    install -d -m 0700 "$DATA"
    chown -R "$NAME:" "$DATA"
    [[ -e $CONFIG ]] || install -D -m 0644 "$HERE/$kit" "$CONFIG"
}

# Listening needs a board with 1 GB, and the natural voice 2 GB. The system keeps some of that for itself.
models() {
    local megabytes
    megabytes=$(($(sed -n 's/^MemTotal: *\([0-9]*\).*/\1/p' "$MEMORY") / 1024))
    if ((megabytes > 1500)) || compgen -G "$HOME_DIR/current/lib/*/site-packages/piper" >/dev/null; then
        : "${piper:=yes}"
    fi
    if ((megabytes > 700)); then echo hearing; fi
    if [[ $piper == yes ]]; then echo voice; fi
}

# The lock, less the one library by which the box knows each model that this board does not get.
locked_libraries() {
    local script=""
    [[ $(models) == *hearing* ]] || script+='/^av==/,/[^\\]$/d;'
    [[ $(models) == *voice* ]] || script+='/^piper-tts==/,/[^\\]$/d;'
    sed "$script" "$HERE/../requirements/pi.txt"
}

# Each run builds beside the release in use, so a failed upgrade leaves a box that still plays.
build_release() {
    step "Installing the program"
    install -d "$HOME_DIR"
    release=$(mktemp -d "$HOME_DIR/release-XXXXXX")
    trap 'rm -rf "$release"' EXIT
    chmod 0755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    locked_libraries >"$release/libraries.txt"
    pip_install --require-hashes --only-binary :all: -r "$release/libraries.txt"
    pip_install --no-build-isolation --no-index "$HERE/.."
}

pip_install() {
    "$release/bin/pip" install --quiet --no-cache-dir --no-deps "$@" ||
        fail "The program cannot be installed, so nothing was replaced."
}

check_release() {
    as_service "$release/bin/python" -I - "$CONFIG" <<'END' || fail "So the program was not replaced."
import importlib, importlib.util, pathlib, sys
import companion.cli, companion.serving
from companion.config import ConfigError, load_config
from companion.downloads import MODELS
for model in MODELS.values():
    if model.has_libraries():
        for library in model.libraries:
            importlib.import_module(library)
if importlib.util.find_spec("picamera2"):
    import picamera2
try:
    load_config(pathlib.Path(sys.argv[1]))
except ConfigError as error:
    sys.exit(str(error))
END
}

download_models() {
    [[ -n $(models) ]] || return 0
    step "Fetching the models"
    "$release/bin/companion" download --models "$HOME_DIR/models" ||
        echo "The box plays without them. To try again: sudo companion download, and then reboot." >&2
}

switch_release() {
    sync
    ln -sfn "$release" "$HOME_DIR/next"
    mv -T "$HOME_DIR/next" "$HOME_DIR/current"
    trap - EXIT
    if systemd_runs && [[ -e $UNIT ]]; then systemctl stop "$NAME"; fi
    find "$HOME_DIR" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
}

# Version 1.0 wrote ALSA's default device into the settings, where a USB speaker stays silent.
# Only that line is changed, and only if nobody has edited it.
update_settings() {
    sed -i 's/^device = "default"\(  # .aplay -L. lists the others\)$/device = "auto"\1/' "$CONFIG"
}

# Avahi is given the name, not the system: on Trixie, cloud-init puts the host name back at each boot.
announce_name() {
    [[ -n $box_name ]] || box_name=$(sed -n "/^# $NAME\$/{n;s/^host-name=//p}" "$AVAHI")
    box_name=${box_name:-tavern}
    forget_name
    sed -i -e "s/^host-name=/#before-$NAME &/" -e "/^\[server\]/a # $NAME\nhost-name=$box_name" "$AVAHI"
}

forget_name() {
    [[ ! -e $AVAHI ]] || sed -i -e "/^# $NAME\$/,+1d" -e "s/^#before-$NAME //" "$AVAHI"
}

start_service() {
    step "Setting up the service"
    install -D -m 0644 "$HERE/$NAME.service" "$UNIT"
    install -D -m 0644 "$HERE/$NAME.rules" "$RULES"
    install -D -m 0644 "$HERE/wifi-awake.conf" "$WIFI_CONF"
    install -D -m 0755 "$HERE/companion" "$COMMAND"
    systemctl --quiet enable "$NAME" avahi-daemon
    systemd_runs || return 0
    systemctl daemon-reload
    systemctl restart avahi-daemon
    systemctl restart "$NAME" || fail "The service did not start: see journalctl -u $NAME."
}

show_the_way_in() {
    echo "Installed. Open http://$box_name.local on a phone, and check the parts with: sudo companion doctor"
    as_service "$release/bin/python" -I - "$CONFIG" "$DATA" <<'END'
import pathlib, sys
from companion.config import load_config
from hardware.wifi.network import own_hotspot
hotspot = own_hotspot(load_config(pathlib.Path(sys.argv[1])).network, pathlib.Path(sys.argv[2]))
print(f"Away from a Wi-Fi that it knows, the box opens its own: {hotspot.name}, password {hotspot.password}")
END
}

install_box() {
    check_system
    set_wifi_country
    install_packages
    create_user
    build_release
    check_release
    download_models
    switch_release
    update_settings
    announce_name
    start_service
    show_the_way_in
    sync
}

remove_program() {
    if [[ -e $UNIT ]]; then
        if systemd_runs; then systemctl stop "$NAME"; fi
        systemctl --quiet disable "$NAME"
    fi
    rm -rf "$HOME_DIR" "$UNIT" "$RULES" "$WIFI_CONF" "$COMMAND"
    forget_name
    systemd_runs || return 0
    nmcli connection delete id tavern-hotspot &>/dev/null || true
    systemctl daemon-reload
    systemctl try-restart avahi-daemon || true
}

uninstall() {
    remove_program
    echo "Removed. The settings are still in $CONFIG, and the nights in $DATA."
}

purge() {
    remove_program
    rm -rf "$DATA" "$(dirname "$CONFIG")"
    if id "$NAME" &>/dev/null; then userdel "$NAME"; fi
    echo "Removed, with the settings and the nights."
}

main() {
    read_options "$@"
    ((EUID == 0)) || fail "Run this with sudo."
    "$action"
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
