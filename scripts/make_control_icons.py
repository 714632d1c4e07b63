"""Cut Flet's Material icon font, which a phone would load whole at every start, to the icons that we use."""

import re

from fontTools.ttLib import TTFont

from scripts.make_fonts import FONTS, cut
from wonderpad.flet_host.build import FLET_CLIENT

WHOLE = FLET_CLIENT / "assets" / "fonts" / "MaterialIcons-Regular.otf"
CUT = FONTS / "controls.otf"
# Flutter's own menu over selected text draws these.
FLUTTERS = {"MORE_VERT", "MORE_HORIZ", "ARROW_BACK"}


def wanted() -> dict[str, int]:
    """The character of each `ft.Icons` name in the screens."""
    sources = (file.read_text("utf-8") for file in (FONTS.parents[1] / "views").rglob("*.py"))
    names = FLUTTERS | {name for source in sources for name in re.findall(r"\bIcons\.([A-Z0-9_]+)", source)}
    characters = {
        glyph.removesuffix("_baseline").upper(): code for code, glyph in TTFont(WHOLE).getBestCmap().items()
    }
    return {name: characters[name] for name in names}


if __name__ == "__main__":
    cut(WHOLE, wanted().values(), []).save(CUT)
