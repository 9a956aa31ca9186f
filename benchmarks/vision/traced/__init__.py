"""The reporting sets: dice and coins ray-traced by POV-Ray, which shares no code with `training/render`.

No weight, threshold or cost may be chosen by these pictures. Score them once a model is finished.
"""
