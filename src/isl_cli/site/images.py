"""Store figures and slider frames as files, and write the HTML that loads them on demand."""

import base64
import hashlib
import io
import json
from pathlib import Path

import lxml.html
from lxml.html import HtmlElement, builder
from PIL import Image

from isl_cli.files import write_atomically
from isl_cli.notebook.figures import Figure
from isl_helpers.plotting.slider import PNG_URL_PREFIX, format_slider


def write_image(png: bytes, html_directory: Path) -> str:
    """Store `png` under its hash, and return its path within the site."""
    name = f"_images/{hashlib.sha256(png).hexdigest()}.png"
    write_atomically(html_directory / name, png)
    return name


def format_figure(figure: Figure, html_directory: Path) -> str | None:
    """The HTML of a figure or slider, or None if the output has other HTML of its own."""
    stored_html = figure.output.data.get("text/html", "")
    if stored_html.startswith('<div class="isl-slider'):
        root = _rebuild_slider(stored_html, figure.caption, html_directory)
    elif stored_html:
        return None
    else:
        url = f"../{write_image(figure.png, html_directory)}"
        root = builder.DIV(builder.IMG(src=url, alt=figure.caption or "Figure"))

    # The dimensions reserve the image's space, so that loading it moves no link target.
    width, height = Image.open(io.BytesIO(figure.png)).size
    size = {"width": width, "height": height} | figure.output.metadata.get("image/png", {})
    image = root.find("img")
    image.attrib.update({key: str(size[key]) for key in ("width", "height")} | {"loading": "lazy"})
    root.append(builder.A(image, {"class": "figure-link", "href": image.get("src")}))
    return lxml.html.tostring(root, encoding="unicode")


def _rebuild_slider(stored_html: str, caption: str, html_directory: Path) -> HtmlElement:
    """The current widget with the stored frames, which every release lists in the same way."""
    parser = lxml.html.HTMLParser(huge_tree=True)
    control = lxml.html.fromstring(stored_html, parser=parser).find(".//input")
    frames = []
    for label, url in json.loads(control.get("data-frames")):
        png = base64.b64decode(url.removeprefix(PNG_URL_PREFIX))
        frames.append((label, f"../{write_image(png, html_directory)}"))
    widget = lxml.html.fromstring(format_slider(frames, int(control.get("value"))))

    hint, image = widget.find(".//small"), widget.find("img")
    hint.tag, hint.text = "noscript", "(the slider needs JavaScript)"
    del image.attrib["onload"]
    if caption:
        image.attrib.update({"data-caption": f"{caption} ", "alt": f"{caption} {image.get('alt')}"})
    return widget
