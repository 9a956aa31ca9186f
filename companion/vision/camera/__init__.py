"""Runs the camera: capture, the service that answers the table, and advice on aiming."""
