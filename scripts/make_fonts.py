"""Cut the text fonts in assets/fonts/ from their npm packages. Needs npm and the `art` extra."""

import subprocess
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).resolve().parents[1] / "assets" / "fonts"

# Latin with its extensions and accents, Greek, Cyrillic, Vietnamese, punctuation and arithmetic.
TEXT = subset.parse_unicodes(
    "20-7E,A0-17F,181,186,189-18A,18E-192,198-199,19D,1A0-1A1,1AF-1B0,1CD-1DC,1E6-1E7,1F4-1F5,1F8-1F9,"
    "218-21B,237,253-254,256-257,259,25B,272,2BB-2BC,2C6-2C7,2D8-2DD,300-30C,31B,323,326-328,384-3CE,"
    "400-45F,490-493,496-49B,4A2-4A3,4AE-4B3,4B6-4B7,4BA-4BB,4D8-4D9,4E2-4E3,4E8-4E9,4EE-4EF,"
    "1E0C-1E0D,1E24-1E25,1E42-1E47,1E5A-1E5B,1E62-1E63,1E6C-1E6D,1E80-1E85,1E9E,1EA0-1EF9,"
    "2007,2009-200B,2010-2015,2018-201E,2020-2022,2026,202F,2030,2032-2033,2039-203A,20AC,2116,2122,"
    "2212,2248,2260,2264-2265"
)


def unpack(package: str, into: Path) -> Path:
    """Fetch an npm package, given as name@version, and return the folder of its files."""
    packed = subprocess.run(
        ["npm", "pack", "--silent", package], cwd=into, check=True, capture_output=True, text=True
    ).stdout.strip()
    folder = into / packed.removesuffix(".tgz")
    with tarfile.open(into / packed) as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def cut(source: Path, characters: Iterable[int], features: list[str]) -> TTFont:
    """Return the font at `source` with only these characters and layout features, unhinted."""
    font = TTFont(source, recalcTimestamp=False)
    options = subset.Options(layout_features=features, hinting=False, notdef_outline=True)
    options.name_IDs += [13, 14]  # the licence
    options.drop_tables += ["SVG"]  # a second copy of every emoji, which the client does not read
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    return font


def rename(font: TTFont, family: str) -> None:
    """Give a changed font a name of its own, as the OFL asks where the original's is reserved."""
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 6):
            record.string = family.replace(" ", "") if record.nameID == 6 else family


def write_text_font(source: Path, family: str, target: str) -> None:
    font = cut(source, TEXT, ["kern", "ccmp", "mark", "mkmk"])
    # A missing space or hyphen would send the client looking for a fallback font.
    for table in font["cmap"].tables:
        for missing, stand_in in {0xA0: " ", 0x2009: " ", 0x202F: " ", 0x2011: "-"}.items():
            table.cmap.setdefault(missing, table.cmap[ord(stand_in)])
    rename(font, family)
    font.save(FONTS / target)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        sans = unpack("@expo-google-fonts/source-sans-3@0.4.1", Path(scratch))
        serif = unpack("@expo-google-fonts/marcellus@0.4.1", Path(scratch))
        write_text_font(sans / "400Regular/SourceSans3_400Regular.ttf", "Wonderpad Text", "text.ttf")
        write_text_font(sans / "600SemiBold/SourceSans3_600SemiBold.ttf", "Wonderpad Bold", "bold.ttf")
        write_text_font(serif / "400Regular/Marcellus_400Regular.ttf", "Wonderpad Display", "display.ttf")
        (FONTS / "OFL-SourceSans3.txt").write_bytes((sans / "LICENSE_FONT").read_bytes())
        (FONTS / "OFL-Marcellus.txt").write_bytes((serif / "LICENSE_FONT").read_bytes())


if __name__ == "__main__":
    main()
