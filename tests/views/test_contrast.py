"""WCAG AA: 4.5 to 1 for text, and 3 to 1 for the edges of controls."""

import pytest

from views.kit.theme import CARD_COLOURS, PALETTE

GROUNDS = (
    "surface",
    "surface_container_lowest",
    "surface_container_low",
    "surface_container_high",
    "primary_container",
)


def channels(colour):
    return [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]


def contrast(one, other):
    def luminance(values):
        linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in values]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_every_ink_reads_on_every_ground(theme):
    colours = {name: channels(pair[theme]) for name, pair in PALETTE.items()}
    rows = [
        [0.14 * tint + 0.86 * paper for tint, paper in zip(channels(fill), colours["surface"], strict=True)]
        for fill, _ in CARD_COLOURS.values()
    ]
    for ground in [*(colours[name] for name in (*GROUNDS, "error_container")), *rows]:
        for ink in ("on_surface", "on_surface_variant", "primary", "error"):
            assert contrast(colours[ink], ground) >= 4.5, ink
        assert contrast(colours["outline"], ground) >= 3
    for ink, ground in (
        ("on_primary", "primary"),
        ("on_inverse_surface", "inverse_surface"),
        ("inverse_primary", "inverse_surface"),
    ):
        assert contrast(colours[ink], colours[ground]) >= 4.5


def test_what_is_drawn_on_a_card_colour_reads():
    assert min(contrast(channels(fill), channels(ink)) for fill, ink in CARD_COLOURS.values()) >= 4.5
