"""Follows dice from picture to picture, to find the pair under a lifted cup."""
