"""One player's page: scores over time, where their points come from, boards and rivals."""

import flet as ft

from history.statistics import HeadToHead, PersonStatistics, Statistics
from history.store import Store
from scoring.game import Game, Row
from scoring.play import name_key
from views.kit.buttons import tappable
from views.kit.layout import card
from views.kit.text import badge, heading, small, text
from views.kit.theme import ACCENT, EDGE, LINE, card_colour
from views.language import _, figure, tr
from views.page.navigation import navigation
from views.stats.charts import line_chart
from views.stats.frame import LoadedStatistics, StatsFrame
from views.stats.parts import (
    boards_table,
    decimal,
    divided_card,
    marked_bar,
    padded,
    percent,
    share_bar,
    with_spoken_label,
)


@ft.component
def PlayerScreen(store: Store, name: str) -> ft.Control:
    key = name_key(name)
    return StatsFrame(store, name, key, lambda figures: _body(figures, figures.found.people[key]))


def _body(figures: LoadedStatistics, person: PersonStatistics) -> list[ft.Control]:
    found = figures.found
    parts = [_overview(person)]
    if len(person.scores.at) > 1:
        label = _("Chart of the scores of {name}", name=person.name)
        parts += [
            heading(_("Scores over time")),
            line_chart(label, found.plays, [(person.name, person.scores)]),
        ]
    if found.variant and person.rows:
        parts += [
            heading(_("Where the points come from")),
            _points_by_row(found, found.variant.rules, person),
        ]
    if found.variant and person.boards:
        parts += [heading(_("Boards")), boards_table(found.variant.rules, person.boards, {})]
    if figures.rivals:
        parts += [heading(_("Head to head")), divided_card([_rival(rival) for rival in figures.rivals])]
    if len(person.ratings.at) > 1:
        label = _("Chart of the ratings of {names}", names=person.name)
        parts += [
            heading(_("Rating over time")),
            line_chart(label, found.plays, [(person.name, person.ratings)]),
        ]
    return parts


def _overview(person: PersonStatistics) -> ft.Control:
    tally = person.tally
    points = [(_("Average"), decimal(tally.average)), (_("Best"), figure(tally.best))]
    lines = [
        [
            (_("Played"), str(tally.plays)),
            (_("Won"), str(tally.wins)),
            (_("Win rate"), percent(tally.win_rate)),
            (_("Expected"), percent(tally.expected_rate)),
        ],
        [(_("Rating"), decimal(person.rating)), *(points if tally.best is not None else ())],
    ]
    return card(*(ft.Row([_figure(*cell) for cell in line], spacing=4) for line in lines), spacing=12)


def _figure(name: str, value: str) -> ft.Control:
    drawn = ft.Column(
        [text(value, 24, bold=True, lines=1), small(name, lines=1)],
        spacing=0,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return ft.Container(
        with_spoken_label(_("{label}: {working}", label=name, working=value), drawn), expand=True
    )


def _points_by_row(found: Statistics, game: Game, person: PersonStatistics) -> ft.Control:
    means = {
        row.id: (person.rows[row.id].value or 0, found.rows[row.id].value or 0)
        for row in game.rows.values()
        if row.id in person.rows
    }
    scale = 1.1 * max(1, *(mean for pair in means.values() for mean in pair))
    lines = [_category(game.rows[row], own, group, scale) for row, (own, group) in means.items()]
    return card(*lines, small(_("Average points in a game. The tick is the average of the whole group.")))


def _category(row: Row, own: float, group: float, scale: float) -> ft.Control:
    top = ft.Row(
        [
            text(tr(row.label), 15, lines=1, expand=True),
            small(_("group {average}", average=decimal(group))),
            ft.Container(text(decimal(own), 16, bold=True), width=44, alignment=ft.Alignment.CENTER_RIGHT),
        ],
        spacing=4,
    )
    bar = marked_bar(max(own, 0) / scale, max(group, 0) / scale, card_colour(row.colour))
    drawn = ft.Row([badge(row, 28), ft.Column([top, bar], spacing=0, expand=True)], spacing=10)
    return with_spoken_label(
        _("{row}: {own}, the group {group}", row=row.label, own=decimal(own), group=decimal(group)), drawn
    )


def _rival(rival: HeadToHead) -> ft.Control:
    times = {"ahead": rival.ahead, "level": rival.level, "behind": rival.behind}
    words = (
        _("{ahead} ahead, {level} level, {behind} behind", **times)
        if rival.level
        else _("{ahead} ahead, {behind} behind", **times)
    )
    box = padded(
        ft.Row([text(rival.name, 16, bold=True, lines=1, expand=True), small(words)]),
        share_bar([(rival.ahead, ACCENT), (rival.level, EDGE), (rival.behind, LINE)]),
    )
    label = _("Against {name}: {outcome}", name=rival.name, outcome=words)
    return tappable(label, lambda: navigation().go("/stats", rival.name), box)
