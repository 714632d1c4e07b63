"""Sentences as data, so that each phone can put them into its own language."""

from dataclasses import dataclass
from gettext import NullTranslations
from typing import TypeAlias

Slot: TypeAlias = "str | int | Phrase | tuple[str | int | Phrase, ...]"

ENGLISH = NullTranslations()


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English template and what fills it. A `str` in a slot is a user's text and stays as it is."""

    text: str
    slots: tuple[tuple[str, Slot], ...] = ()
    plural: str | None = None

    def fill(self, **slots: Slot) -> "Phrase":
        return Phrase(self.text, (*self.slots, *slots.items()), self.plural)

    def render(self, language: NullTranslations) -> str:
        slots = dict(self.slots)
        if self.plural is None:
            template = language.gettext(self.text)
        else:
            number = slots["n"]
            assert isinstance(number, int)
            template = language.ngettext(self.text, self.plural, abs(number))
        return template.format_map({key: _spell(value, language) for key, value in slots.items()})

    def __str__(self) -> str:
        return self.render(ENGLISH)


def _spell(value: Slot, language: NullTranslations) -> str:
    if isinstance(value, Phrase):
        return value.render(language)
    if not isinstance(value, tuple):
        return str(value)
    words = [_spell(item, language) for item in value]
    if len(words) < 2:
        return "".join(words)
    return say("{first} and {last}", first=", ".join(words[:-1]), last=words[-1]).render(language)


def say(text: str, /, **slots: Slot) -> Phrase:
    """A translatable sentence. `text` is a literal, to be extracted. A tuple reads 'a, b and c'."""
    return Phrase(text, tuple(slots.items()))


def say_n(one: str, many: str, n: int = 1, /, **slots: Slot) -> Phrase:
    """A translatable sentence whose form depends on the number `{n}`."""
    return Phrase(one, (("n", n), *slots.items()), many)


def verbatim(text: str) -> Phrase:
    """A name that is the same in every language, or a user's own text."""
    return Phrase("{text}", (("text", text),))


class Refusal(ValueError):
    """Input that cannot be read. `str()` names the place and the cause in English."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(str(phrase))
        self.phrase = phrase
