#!/bin/bash
# Shows that every dependency has an aarch64 wheel, and reads pictures on an emulated Pi Zero 2 core.
#   sudo tools/try_arm64.sh bookworm|trixie FOLDER PICTURE...
# It needs debootstrap and pip, and takes what is committed. QEMU is only unpacked, so nothing is registered.
set -euo pipefail

release=${1:?bookworm or trixie} folder=$(realpath -m "${2:?a folder}")
shift 2
root=$folder/root
case $release in
    bookworm) python=3.11 numpy=1.24.2 glibc=36 ;;
    trixie) python=3.13 numpy=2.2.4 glibc=41 ;;
    *) echo "The release is bookworm or trixie." >&2; exit 1 ;;
esac

# An emulated program cannot start another, so the packages are unpacked and never configured.
unpack_root() {
    debootstrap --arch=arm64 --foreign --variant=minbase --include=python3,libstdc++6 "$release" "$root"
    for package in "$root"/var/cache/apt/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
    done
    (cd "$folder" && apt-get download qemu-user-static && dpkg-deb -x qemu-user-static_*.deb qemu)
    cp "$folder/qemu/usr/bin/qemu-aarch64-static" "$root/qemu"
}

install_wheels() {
    local platforms=(--platform manylinux2014_aarch64)
    for minor in $(seq 17 $glibc); do platforms+=(--platform "manylinux_2_${minor}_aarch64"); done
    rm -rf "$folder/source" "$root/product"
    git -C "$(dirname "$0")/.." archive --prefix=source/ HEAD | tar -x -C "$folder"
    python3 -m pip install --quiet --no-compile --no-warn-conflicts --only-binary :all: "${platforms[@]}" \
        --python-version $python --target "$root/product" "numpy==$numpy" "$folder/source[hearing,piper]"
    echo "Every dependency has a wheel for aarch64:"
    find "$root/product" -maxdepth 1 -name '*.dist-info' -printf '%f\n' | sed 's/.dist-info//' | sort | xargs
}

read_pictures() {
    rm -rf "$root/pictures"
    mkdir "$root/pictures"
    cp "$@" "$root/pictures"
    local names=("${@##*/}")
    chroot "$root" /qemu -cpu cortex-a53 -E PYTHONPATH=/product /usr/bin/python3 \
        -c 'import platform; print(platform.machine()); from companion.cli import main; main()' \
        read --json "${names[@]/#//pictures/}"
}

mkdir -p "$folder"
[[ -x $root/qemu ]] || unpack_root
install_wheels
read_pictures "$@"
