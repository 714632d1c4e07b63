"""The articles of the rules screen, made from the declarations that also score the game."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.boards import Board, Stage
from scoring.cards import Card
from scoring.fields import Addends, Cards, OneOf
from scoring.game import Game
from scoring.parts.cards import worth
from scoring.phrases import Phrase, say, verbatim
from scoring.rows import Row


@dataclass(frozen=True)
class Article:
    section: Phrase
    title: Phrase
    lines: tuple[Phrase, ...]
    row: Row | None = None
    icon: str | None = None
    card: Card | None = None


def _stages(stages: tuple[Stage, ...]) -> Phrase:
    if any(stage.points is None for stage in stages):
        return say("{number} stages; the points are not confirmed, so check your board", number=len(stages))
    levels = dict.fromkeys(stage.level for stage in stages)
    figures = (" / ".join(str(stage.points) for stage in stages if stage.level == level) for level in levels)
    points = verbatim(", ".join(figures))
    wild = [number for number, stage in enumerate(stages, 1) if stage.grants == "wildcards"]
    return (
        say("{points}; stage {number} gives a science wildcard", points=points, number=wild[0])
        if wild
        else points
    )


def _board(game: Game, board: Board) -> Article:
    labels: dict[str | None, Phrase] = {side.id: side.label for side in game.sides}
    lines = [
        say("{label}: {working}", label=labels.get(side, say("Points by level")), working=_stages(stages))
        for side, stages in board.sides.items()
    ] or [say("The points are not confirmed: the pad asks you to read them off your board.")]
    return Article(
        say("Boards"), board.label, (*lines, *([board.power] if board.power else [])), icon=board.icon
    )


def articles(game: Game) -> Iterator[Article]:
    for row in game.own_rows:
        if not row.hidden:
            yield Article(say("Scoring"), row.label, (row.help,), row)
    if game.tie_break:
        shared = say("Players who are level on that too share the place, and the next is skipped.")
        yield Article(say("Scoring"), say("Ties"), (game.tie_break.text, shared), icon="laurel")
    if game.teams:
        yield Article(say("Scoring"), say("Teams"), (game.teams.text,), icon="shield")
    for topic in game.topics:
        yield Article(say("Playing"), topic.title, (topic.text,))
    for board in game.boards:
        yield _board(game, board)
    for row in (row for row in game.own_rows if not row.hidden):
        listed = [card for field in row.fields if isinstance(field, Cards) for card in field.options]
        yield from (Article(row.label, card.label, (card.effect.text,), row, card=card) for card in listed)
        for field in row.fields:
            if isinstance(field, OneOf) and not set(listed).issuperset(field.options):
                faces = (
                    say("{label}: {working}", label=face.label, working=face.effect.text)
                    for face in field.options
                )
                yield Article(
                    row.label,
                    field.label,
                    (*faces, *([field.or_points] if field.or_points else [])),
                    icon=field.icon,
                )
        for addend in (
            addend for field in row.fields if isinstance(field, Addends) for addend in field.options
        ):
            yield Article(
                row.label, worth(addend.points), (Phrase("{names}", (("names", addend.names),)),), row
            )
