#!/bin/bash
# Run inside the Debian root by tools/try_boot.sh: makes it bootable, with simulated parts, and installs the box.
set -euo pipefail
NAME=tavern-companion

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    tiny-initramfs linux-image-amd64 systemd-sysv udev iproute2 iw udhcpc
# The initramfs was made for the machine that this runs on, and the guest's disk is another.
mktirfs -o "$(readlink -f /initrd.img)" -m no -M no --include-modules=virtio_pci,virtio_blk,ext4 \
    "$(readlink /vmlinuz | sed 's/.*vmlinuz-//')"
echo raspberrypi >/etc/hostname

# The loopback sound card takes number 0, as a Pi's HDMI port does. Radio 0 is the box's; 1 and 2 are the trial's.
printf '%s\n' snd-aloop i2c-dev i2c-stub mac80211_hwsim >/etc/modules-load.d/trial.conf
cat >/etc/modprobe.d/trial.conf <<END
options vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0
options snd-aloop index=0
options i2c-stub chip_addr=0x3c
options mac80211_hwsim radios=3
blacklist i2c_piix4
END
printf '[keyfile]\nunmanaged-devices=interface-name:wlan1;interface-name:wlan2\n' |
    install -D -m 0644 /dev/stdin /etc/NetworkManager/conf.d/trial.conf
echo 'SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"' >/etc/udev/rules.d/99-trial.rules  # as Raspberry Pi OS has

/source/systemd/install.sh --purge
/source/systemd/install.sh
# The natural voice is left off, since each sentence would take the emulated processor minutes.
sed -i -e 's/^camera = "auto"/camera = "usb:0"/' -e 's/^bus = 1/bus = 0/' \
    -e 's/^natural_voice = true/natural_voice = false/' /etc/$NAME/config.toml

cat >/etc/systemd/system/trial.service <<END
[Service]
ExecStart=/opt/$NAME/current/bin/python -u -m tools.boot
ExecStopPost=/bin/sh -c '[ \$SERVICE_RESULT = success ] || systemctl --no-block poweroff'
WorkingDirectory=/source
StandardOutput=tty
TTYPath=/dev/ttyS0

[Install]
WantedBy=multi-user.target
END
systemctl --quiet enable trial
systemctl --quiet mask serial-getty@ttyS0 getty@tty1 apt-daily.timer apt-daily-upgrade.timer
