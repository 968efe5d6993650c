"""Writes the bundled fonts from the static TrueType files of Inter 4.001. It needs `fonttools`.

    python3 subset.py REGULAR.ttf BOLD.ttf ITALIC.ttf

Every character stays, except for private ones. Hinting goes, and so do the features that are not
used. Contextual alternates would turn an author's `->` into an arrow and `6x6` into a product.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FEATURES = ["ccmp", "locl", "kern", "mark", "mkmk", "cv05", "cv08", "cv11"]
PRIVATE = range(0xE000, 0xF900)


def write(source: str, style: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=FEATURES, hinting=False, name_IDs=["*"], notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[code for code in font.getBestCmap() if code not in PRIVATE])
    subsetter.subset(font)
    font.save(Path(__file__).with_name(f"Inter-{style}.ttf"))


if __name__ == "__main__":
    for source, style in zip(sys.argv[1:], ["Regular", "Bold", "Italic"], strict=True):
        write(source, style)
