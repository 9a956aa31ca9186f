#!/bin/bash
# Sourced by try_install.sh and try_boot.sh: a Debian root in a folder, with the committed project in /source.

make_root() {
    local release=$1 root=$2
    [[ -e $root/etc/debian_version ]] ||
        debootstrap --variant=minbase --include=ca-certificates,systemd,dbus "$release" "$root"
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"  # packages start no daemons
    chmod +x "$root/usr/sbin/policy-rc.d"
    rm -rf "$root/source"
    git -C "$(dirname "${BASH_SOURCE[0]}")/.." archive --prefix=source/ HEAD | tar -x -C "$root"
    cp /etc/ssl/certs/ca-certificates.crt "$root/source/trusted.crt"
}

# The HF_ variables say where and how `companion download` finds its models.
in_root() {
    local root=$1 hub
    mapfile -t hub < <(env | grep '^HF_HUB_')
    unshare --mount --uts --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 \
        PIP_CERT=/source/trusted.crt SSL_CERT_FILE=/source/trusted.crt "${hub[@]}" "${@:2}"
}
