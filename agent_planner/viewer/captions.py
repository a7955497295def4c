"""The order and its answer, written over a picture."""

import unicodedata
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf")
INK, PAPER = (36, 41, 51), (255, 255, 255)
MARGIN, PADDING = 12, 7
LONGEST = 200
Color = tuple[int, int, int]


@cache
def _font(size: int) -> tuple[ImageFont.FreeTypeFont | ImageFont.ImageFont, bool]:
    """A font, and whether it has accents: the one that comes with Pillow does not."""
    for name in SYSTEM_FONTS:
        try:
            return ImageFont.truetype(name, size), True
        except OSError:
            continue
    return ImageFont.load_default(size), False


def caption(picture: Image.Image, order: str, answer: str) -> None:
    """Write the order at the top of the picture, and the answer at the bottom."""
    if order:
        label = _label(order, 17, PAPER, INK, picture.width - 2 * MARGIN)
        picture.paste(label, (MARGIN, MARGIN))
    if answer:
        label = _label(answer, 14, INK, PAPER, picture.width - 2 * MARGIN)
        picture.paste(label, (MARGIN, picture.height - MARGIN - label.height))


@lru_cache(maxsize=8)
def _label(text: str, size: int, ink: Color, paper: Color, widest: int) -> Image.Image:
    font, accents = _font(size)
    text = " ".join(text.split())[:LONGEST]
    if not accents:
        text = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    while font.getlength(text) > widest - 2 * PADDING:
        text = text[:-4] + "..."
    label = Image.new("RGB", (int(font.getlength(text)) + 2 * PADDING, size + 2 * PADDING), paper)
    ImageDraw.Draw(label).text((PADDING, label.height / 2), text, ink, font, anchor="lm")
    return label
