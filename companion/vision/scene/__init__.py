"""The table as the camera has seen it: one steadied picture, its places, what moved and what lay there."""
