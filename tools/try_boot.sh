#!/bin/bash
# Installs the product into a Debian image and boots that twice under QEMU, which is given no network.
#   sudo tools/try_boot.sh FOLDER           install what is committed, and boot it
#   sudo tools/try_boot.sh FOLDER --again   boot a fresh copy of what FOLDER has installed already
# It needs debootstrap, unshare and qemu-system-x86. FOLDER is made if missing, and can be reused.
# The trials are in tools/boot/, and what each boot printed is kept in FOLDER. The kernel's test drivers stand in
# for the parts: vivid, snd-aloop, i2c-stub and mac80211_hwsim. The first boot ends when QEMU is killed in
# mid-round, and the second when the box switches itself off. It takes about ten minutes, so CI does not run it.
set -euo pipefail
# shellcheck source=tools/debian_root.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian_root.sh"

MOVES_BEFORE_THE_CUT=25
BOOT_LIMIT=90m
# These spare the emulated processor work that has no bearing on the product.
QUICKER="mitigations=off nokaslr cryptomgr.notests init_on_alloc=0 systemd.condition_needs_update=no"

fail() { echo "FAILED: $*" >&2; exit 1; }

make_image() {
    make_root trixie "$folder/root"
    [[ ${1-} == --again ]] || in_root "$folder/root" /source/tools/boot/prepare.sh
    rm -f "$folder/disk.img"
    mke2fs -q -t ext4 -d "$folder/root" "$folder/disk.img" 4G
}

# With -icount the guest's clock counts its instructions, a thousand million a second, so that a busy host
# cannot make systemd's time limits run out. The arguments are added to the kernel's command line.
boot() {
    rm -f "$folder/qemu.pid"
    timeout --foreground "$BOOT_LIMIT" qemu-system-x86_64 -accel tcg -icount shift=0 -cpu Nehalem -smp 1 -m 1024 \
        -nodefaults -nic none -display none -no-reboot -serial stdio -pidfile "$folder/qemu.pid" \
        -kernel "$folder/root/vmlinuz" -initrd "$folder/root/initrd.img" \
        -append "root=/dev/vda rw console=ttyS0 loglevel=1 systemd.show_status=no $QUICKER $*" \
        -drive "file=$folder/disk.img,format=raw,if=virtio" -device virtio-rng-pci \
        -audiodev "wav,id=speaker,path=$folder/speaker.wav" -device qemu-xhci -device usb-audio,audiodev=speaker \
        </dev/null | sed -u 's/\r$//'
}

# Shows the trials' results, and kills QEMU while the guest is still making moves. Bash then reports "Killed".
watch_first_boot() {
    local line moves=0
    while IFS= read -r line; do
        case $line in
            ANSWERED*) ((++moves != MOVES_BEFORE_THE_CUT)) || kill -KILL "$(cat "$folder/qemu.pid")" ;;
            PASSED* | FAILED*) echo "$line" ;;
        esac
    done
}

first_boot() {
    boot systemd.setenv=TRIAL=first | tee "$folder/first.log" | watch_first_boot || true
    answered=$(sed -n 's/^ANSWERED \([0-9]*\)\.$/\1/p' "$folder/first.log" | tail -n 1)
    [[ -n $answered ]] || fail "the first boot ended early: see $folder/first.log"
    (($(tr -d '\0' <"$folder/speaker.wav" | wc -c) > 10000)) || fail "no sound came out of the USB speaker"
    echo "PASSED: sound came out of the USB speaker"
}

second_boot() {
    boot systemd.setenv=TRIAL=second "systemd.setenv=ANSWERED=$answered" | tee "$folder/second.log" |
        grep -a --line-buffered -E '^(PASSED|FAILED)' || fail "the second boot did not end: see $folder/second.log"
    if grep -aq '^FAILED' "$folder"/{first,second}.log; then fail "see the logs in $folder"; fi
    grep -aq 'reboot: Power down' "$folder/second.log" || fail "it did not switch off: see $folder/second.log"
    echo "PASSED: it switched off through the polkit rule"
}

main() {
    folder=$(realpath -m "${1:?a folder}")
    make_image "${2-}"
    first_boot
    second_boot
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
