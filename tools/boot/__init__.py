"""The trials that run as root inside the guest that tools/try_boot.sh boots. Each returns what it showed."""
