"""The group's statistics: who is really best, with which boards, and the records."""

import flet as ft

from history.statistics import HighScore, PersonStatistics, Statistics
from history.store import Store
from scoring.game import Game
from views.kit.buttons import tappable
from views.kit.layout import notice
from views.kit.text import badge, heading, icon, small, text
from views.kit.theme import ACCENT, MUTED
from views.language import _, _n, day, figure, tr
from views.page.navigation import navigation
from views.stats.charts import MOST_LINES, line_chart
from views.stats.frame import LoadedStatistics, StatsFrame
from views.stats.parts import boards_table, decimal, divided_card, marked_bar, padded, percent


@ft.component
def StatsScreen(store: Store) -> ft.Control:
    return StatsFrame(store, _("Statistics"), None, lambda figures: _body(figures))


def _body(figures: LoadedStatistics) -> list[ft.Control]:
    found = figures.found
    standings = found.standings
    parts = [
        heading(_n("Standings after {n} game", "Standings after {n} games", len(found.plays))),
        divided_card([_standing(place, person) for place, person in enumerate(standings, 1)]),
        small(
            _(
                "The rating grows by finishing ahead of strong players, and with games played. "
                "The tick on each bar is what pure chance would win at tables of those sizes."
            )
        ),
    ]
    leaders = [person for person in standings if len(person.ratings.at) > 1][:MOST_LINES]
    if leaders:
        label = _("Chart of the ratings of {names}", names=tuple(person.name for person in leaders))
        named_series = [(person.name, person.ratings) for person in leaders]
        parts += [heading(_("Rating over time")), line_chart(label, found.plays, named_series)]
    if found.variant:
        parts += _of_one_game(found, found.variant.rules)
    return parts


def _standing(place: int, person: PersonStatistics) -> ft.Control:
    tally, rating = person.tally, decimal(person.rating)
    wins = _n(
        "Won {wins} of {n} game: {rate}, expected {expected}",
        "Won {wins} of {n} games: {rate}, expected {expected}",
        tally.contests,
        wins=tally.wins,
        rate=percent(tally.win_rate),
        expected=percent(tally.expected_rate),
    )
    facts = [wins] if tally.contests else []
    if tally.plays != tally.contests:
        facts.append(
            _n("{n} game without a contest", "{n} games without a contest", tally.plays - tally.contests)
        )
    if tally.best is not None:
        facts.append(
            _("Average {average}, best {best}", average=decimal(tally.average), best=figure(tally.best))
        )
    top = ft.Row(
        [
            text(str(place), 17, bold=True, colour=ACCENT),
            text(person.name, 17, bold=True, lines=1, expand=True),
            small(_("Rating")),
            text(rating, 17, bold=True),
            icon(ft.Icons.CHEVRON_RIGHT, 20, MUTED),
        ],
        spacing=8,
    )
    bar = marked_bar(tally.win_rate or 0, tally.expected_rate or 0)
    box = padded(top, bar, small("\n".join(facts)), spacing=3)
    label = ". ".join([_("{name}, rating {rating}", name=person.name, rating=rating), *facts])
    return tappable(label, lambda: navigation().go("/stats", person.name), box)


def _of_one_game(found: Statistics, game: Game) -> list[ft.Control]:
    parts: list[ft.Control] = []
    if found.endings:
        counts = [
            _("{label}: {working}", label=ending.label, working=found.endings[ending.id])
            for ending in game.endings
            if ending.id in found.endings
        ]
        about = _("Games that ended early count as wins, and stay out of averages and records.")
        parts += [heading(_("Early wins")), text(" · ".join(counts), 15), small(about)]
    if found.boards:
        parts += [heading(_("Boards")), boards_table(game, found.boards, found.sides)]
    elif game.boards:
        parts += [
            heading(_("Boards")),
            notice(_("Choose boards when you set up a game to see which do best.")),
        ]
    if found.highest:
        laurel = ft.Container(icon("laurel", 26, ACCENT), width=28)
        records = [_record(laurel, _("Highest total"), found.highest)]
        records += [
            _record(badge(row, 28), tr(row.label), found.records[row.id])
            for row in game.rows.values()
            if row.id in found.records
        ]
        parts += [heading(_("Records")), divided_card(records)]
    return parts


def _record(picture: ft.Control, name: str, best: HighScore) -> ft.Control:
    holder = f"{best.name} · {day(best.play.when)}"
    words = ft.Column([text(name, 16, bold=True, lines=1), small(holder, lines=1)], spacing=0, expand=True)
    box = padded(ft.Row([picture, words, text(figure(best.points), 22, bold=True)], spacing=12))
    label = _("{record}: {points} by {name}", record=name, points=best.points, name=best.name)
    return tappable(label, lambda: navigation().go("/play", best.play.id), box)
