"""A finished play: its result, and what can be done with it."""

import flet as ft

from views.app import App
from views.holder import Holder
from views.kit.buttons import button, icon_button, tile
from views.kit.layout import notice, retry_notice, screen
from views.kit.text import heading
from views.language import _, day, game_name, tr
from views.lifecycle import delete, edit, rematch
from views.result.details import Details
from views.result.ranking import filled_sheet, standings, verdict
from views.share import ShareButton
from views.signal import use_watch
from views.stats.highlights import Highlights


@ft.component
def ResultScreen(app: App, holder: Holder) -> ft.Control:
    play, failure = use_watch(holder, lambda: (holder.play, holder.failure))
    use_watch(app, lambda: app.size[0])
    shared = use_watch(app.host.tables, lambda: app.host.tables.of_play(holder.record.id) is not None)
    result = holder.result
    problems = dict.fromkeys(
        " · ".join(
            tr(part)
            for part in (problem.player, problem.row and play.rules.rows[problem.row].label, problem.phrase)
            if part
        )
        for problem in result.problems
        if problem.phrase != result.ranking.reason
    )
    sheet = filled_sheet(app, result)
    body = [
        *([retry_notice(_("Not saved yet. {cause}", cause=failure), holder.save)] if failure else []),
        verdict(result),
        standings(app, result),
        Highlights(app, play),
        *([heading(_("The score sheet")), *sheet] if sheet else []),
        *(notice(words, picture=ft.Icons.ERROR_OUTLINE) for words in problems),
        tile(
            day(play.when),
            lambda: app.sheet(_("Date and note"), lambda: Details(app, holder)),
            detail=play.note or _("Change the date or add a note"),
            leading=ft.Icons.EDIT_CALENDAR_OUTLINED,
            lines=None,
        ),
        *(
            [
                button(
                    _("Close the table"),
                    lambda: app.host.tables.close(holder.record.id),
                    leading=ft.Icons.LINK_OFF,
                )
            ]
            if shared
            else []
        ),
        button(
            _("Delete this game"),
            lambda: delete(app, play, finished=True),
            kind="danger",
            leading=ft.Icons.DELETE_OUTLINE,
        ),
    ]
    footer = ft.Row(
        [
            button(_("Home"), lambda: app.go("/"), expand=True),
            button(
                _("Rematch"), lambda: rematch(app, play), kind="main", leading=ft.Icons.REPLAY, expand=True
            ),
        ]
    )
    actions = [
        icon_button(_("Edit"), ft.Icons.EDIT_OUTLINED, lambda: edit(app, play)),
        ShareButton(app, play),
    ]
    return screen(app, game_name(play.rules), body, actions=actions, footer=footer)
