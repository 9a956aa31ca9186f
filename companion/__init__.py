"""Tavern Companion without its wires: the games, the table, the store and the dice reader."""

import os

# These libraries report to their makers unless told not to before they are imported. So every other root
# package imports this one first, and child processes inherit the switches.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_IMPLICIT_TOKEN="1")
