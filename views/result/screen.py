"""A finished play: its result, and what can be done with it."""

import flet as ft

from views.holder import Holder
from views.host import Host
from views.kit.buttons import button, icon_button, tile
from views.kit.layout import notice, retry_notice, screen
from views.kit.text import heading
from views.language import _, day, game_name, tr
from views.lifecycle import delete, edit, rematch
from views.page.device import device
from views.page.navigation import navigation
from views.page.overlays import overlays
from views.result.details import Details
from views.result.ranking import filled_sheet, standings, verdict
from views.share import ShareButton
from views.signal import use_watch
from views.stats.highlights import Highlights


@ft.component
def ResultScreen(host: Host, holder: Holder) -> ft.Control:
    play, failure = use_watch(holder, lambda: (holder.play, holder.failure))
    use_watch(device(), lambda: device().size[0])
    shared = use_watch(host.tables, lambda: host.tables.of_play(holder.record.id) is not None)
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
    sheet = filled_sheet(result)
    body = [
        *([retry_notice(_("Not saved yet. {cause}", cause=failure), holder.save)] if failure else []),
        verdict(result),
        standings(result),
        Highlights(host.store, play),
        *([heading(_("The score sheet")), *sheet] if sheet else []),
        *(notice(words, picture=ft.Icons.ERROR_OUTLINE) for words in problems),
        tile(
            day(play.when),
            lambda: overlays().sheet(_("Date and note"), lambda: Details(holder)),
            detail=play.note or _("Change the date or add a note"),
            leading=ft.Icons.EDIT_CALENDAR_OUTLINED,
            lines=None,
        ),
        *(
            [
                button(
                    _("Close the table"),
                    lambda: host.tables.close(holder.record.id),
                    leading=ft.Icons.LINK_OFF,
                )
            ]
            if shared
            else []
        ),
        button(
            _("Delete this game"),
            lambda: delete(host, play, finished=True),
            kind="danger",
            leading=ft.Icons.DELETE_OUTLINE,
        ),
    ]
    footer = ft.Row(
        [
            button(_("Home"), lambda: navigation().go("/"), expand=True),
            button(
                _("Rematch"), lambda: rematch(host, play), kind="main", leading=ft.Icons.REPLAY, expand=True
            ),
        ]
    )
    actions = [
        icon_button(_("Edit"), ft.Icons.EDIT_OUTLINED, lambda: edit(host, play)),
        ShareButton(play),
    ]
    return screen(game_name(play.rules), body, actions=actions, footer=footer)
