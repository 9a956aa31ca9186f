"""The checks that the doctor runs on each part of the box."""
