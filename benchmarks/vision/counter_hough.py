"""The usual way to count coins, which the counter's benchmarks compare it with."""

import cv2

from companion.vision.reading import Picture

SIDE = 800


def hough_circles(picture: Picture) -> int:
    """Shrink to 800 pixels, blur, and count the circles that are not inside a larger one."""
    scale = SIDE / max(picture.shape[:2])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (5, 5), 0)
    found = cv2.HoughCircles(
        grey, cv2.HOUGH_GRADIENT_ALT, 1.5, 15, param1=150, param2=0.8, minRadius=9, maxRadius=130
    )
    kept: list[tuple[complex, float]] = []
    for x, y, radius in sorted(
        [] if found is None else found.reshape(-1, 3).tolist(), key=lambda circle: -circle[2]
    ):
        if all(abs(complex(x, y) - centre) > 0.8 * reach for centre, reach in kept):
            kept.append((complex(x, y), radius))
    return len(kept)
