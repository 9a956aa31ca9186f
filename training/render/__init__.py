"""Pictures of dice and of things that look like them, made with NumPy and OpenCV alone."""
