"""One font for every page under test, so that what fits a screen or a sheet is the same on every machine."""

import base64
import io
import json
from functools import cache
from pathlib import Path

import matplotlib
from fontTools import subset
from fontTools.ttLib import TTFont

# Matplotlib carries DejaVu Sans. At these sizes a line is as long as in Noto Sans, which is wider than a phone's font.
FACES = [("DejaVuSans", "100 500", "93%"), ("DejaVuSans-Bold", "600 900", "87.5%")]
LETTERS = [*range(0x20, 0x180), *range(0x2010, 0x2270), *range(0x25A0, 0x2720)]
USE = """for (const [file, weight, sizeAdjust] of %s) {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  document.fonts.add(new FontFace("Under test", bytes, { weight, sizeAdjust }));
}
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(':not(.fa) { font-family: "Under test" !important }');
"""


def _packed(name):
    font, file = TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf")), io.BytesIO()
    cutter = subset.Subsetter(subset.Options(hinting=False, drop_tables=["FFTM", "MATH"]))
    cutter.populate(unicodes=LETTERS)
    cutter.subset(font)
    font.save(file)
    return base64.b64encode(file.getvalue()).decode()


@cache
def font_script():
    return USE % json.dumps([(_packed(name), weight, size) for name, weight, size in FACES])
