"""Compare two renderings of a figure, allowing for another platform's fonts and smoothing."""

import base64
import io
import re

import numpy as np
from PIL import Image
from scipy import ndimage

EMBEDDED_PNG = r"(?<=data:image/png;base64,)[A-Za-z0-9+/=]+"

MAX_OFFSET_PIXELS = 2
CHANNEL_TOLERANCE = 20  # of 255, per colour channel
MAX_MISMATCHED_PIXELS = 3


def extract_images(outputs):
    """The figures in a cell's outputs, and the frames of its sliders."""
    for output in outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield base64.b64decode(data["image/png"])
        yield from map(base64.b64decode, re.findall(EMBEDDED_PNG, data.get("text/html", "")))


def compare_images(first, second):
    """Whether each pixel's colour can be found near the same position in the other image."""
    if first == second:
        return True
    a, b = (np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), "f4") for png in (first, second))
    if a.shape != b.shape:
        return False
    a, b = (ndimage.gaussian_filter(image, (1, 1, 0)) for image in (a, b))
    window = (2 * MAX_OFFSET_PIXELS + 1, 2 * MAX_OFFSET_PIXELS + 1, 1)
    mismatched = np.zeros(a.shape, dtype=bool)
    for one, other in [(a, b), (b, a)]:
        mismatched |= one < ndimage.minimum_filter(other, window) - CHANNEL_TOLERANCE
        mismatched |= one > ndimage.maximum_filter(other, window) + CHANNEL_TOLERANCE
    return mismatched.any(axis=2).sum() <= MAX_MISMATCHED_PIXELS
