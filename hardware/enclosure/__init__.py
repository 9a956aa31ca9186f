"""Builds and checks the case. The design itself is in scad/, and none of this is installed on a box."""
