WORDING = {"news", "headline", "words", "refused", "title", "why_out"}


def kept(old, new, key=None):
    """Whether `new` says all that `old` did. It may have more keys and offers, and be reworded."""
    if key in WORDING:
        return True
    if key == "offers":
        return set(old) <= set(new)
    if isinstance(old, dict):
        return all(key in new and kept(old[key], new[key], key) for key in old)
    if isinstance(old, list):
        return len(old) == len(new) and all(map(kept, old, new))
    return old == new
