"""Redraw docs/explain.png: python tests/explain/picture.py [MODEL]"""

import io
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import open_browser
from PIL import Image

import sem2text
from sem2text.explain import explain_file

EXAMPLE, MODEL, WORD = "examples/modal.sbn", "drs-en", "open"


def redraw(model):
    os.chdir(Path(__file__).parents[2])
    with TemporaryDirectory() as scratch, open_browser() as browser:
        page = Path(scratch, "page.html")
        explain_file(model, EXAMPLE, page)
        browser.open(page, width=840, height=700, scale=2)
        browser.point_at(".word", WORD)
        (box,) = browser.boxes("section:has(.lit)")
        clip = {"x": box["x"] - 8, "y": box["y"] - 8, "scale": 1}
        clip |= {"width": box["width"] + 16, "height": box["height"] + 16}
        picture = Image.open(io.BytesIO(browser.screenshot(clip=clip)))
    picture.save("docs/explain.png", optimize=True)


if __name__ == "__main__":
    redraw(sem2text.load(sys.argv[1] if sys.argv[1:] else MODEL))
