"""Joining a Wi-Fi network or making a hotspot, through NetworkManager."""
