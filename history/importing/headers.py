"""What a header says that its column holds, where the values under it agree."""

import re
from collections import Counter
from collections.abc import Sequence

from history.formats.parts import synonyms
from history.formats.parts.cells import figure, is_number, mostly_numbers, read_tick, tidy
from history.formats.parts.dates import is_date
from history.formats.parts.words import Words, fold, folded
from history.importing.reading import OF_THE_PLAY
from scoring.reading import MOST_PLAYERS


def letter(index: int) -> str:
    """A column's name in a spreadsheet program: A, B, and so on."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def meaning(header: str, values: Sequence[str], words: Words) -> str | None:
    """None for an unknown header, and for one over values that it cannot have."""
    found, numbers = words.meaning(header), mostly_numbers(values)
    match found if values else None:
        case "wonder" | "board" if not numbers:
            return "board"
        case "board":
            # "City" over figures is anybody's guess.
            return "wonder" if "wunder" in fold(header) else None
        case "game" if not any(map(words.game, set(values))):
            return "play_id" if any(len(value) < 4 or re.search(r"\d", value) for value in values) else "game"
        case "player" if all(map(is_number, values)) and (header.endswith("s") or len(set(values)) == 1):
            return "ignore"
        case "total" if all(fold(one) in folded(synonyms.ABSENT) for one in values):
            return "total"
        case "total" if all(read_tick(one) is not None and not is_number(one) for one in values):
            return "winner"
        case "place" if not any(re.search(r"\d", value) for value in values):
            return None
        case "winner" if numbers and any((figure(value) or 0) > MOST_PLAYERS for value in values):
            return None
        case "played_at" if all(value.strip().isdecimal() and not is_date(value) for value in values):
            return None
    return found


def with_owners_first(titles: Sequence[str], words: Words) -> Sequence[str]:
    """ "Score (Zoë)" beside "Score (Mika)" becomes "Zoë: Score", unless other columns have names or rows."""
    found = [re.fullmatch(r"(.+?) ?[(\[（]([^\Wa-z\d]\D*|\d)[)\]）]", title) for title in titles]
    stems = Counter(stem for stem, _ in {one.groups() for one in found if one and words.meaning(one[1])})
    turned = [
        f"{one[2]}: {one[1]}" if one and stems[one[1]] > 1 and owned(f"{one[2]}: {one[1]}", words) else title
        for one, title in zip(found, titles, strict=True)
    ]
    return titles if {"player", *words.rows} & set(map(words.meaning, set(turned) & set(titles))) else turned


def owned(header: str, words: Words) -> tuple[str, str] | None:
    """The owner and the column's own name in a header such as "Zoë-Military" or "Score 2"."""
    header = tidy(header)[:200]
    cuts = [found.span() for found in re.finditer(r"(?:['’]s)?[\s_:./(-]+|(?<=[^\W\d_])(?=\d)", header)]
    pairs = [(header[:start], header[end:].removesuffix(")")) for start, end in cuts[:8]]
    for owner, what in (*pairs, *(pair[::-1] for pair in reversed(pairs))):
        # "Total Players" and "Player Rank" are nobody's.
        general = "player" in map(words.meaning, (owner, what)) and all(map(words.meaning, (owner, what)))
        if owner and words.meaning(what) not in (*OF_THE_PLAY, "ignore", None) and not general:
            return owner, what
    return None
