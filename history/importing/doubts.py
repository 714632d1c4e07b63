"""Holds a file's plays against the game's own checks. Impossible plays become a question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

from history.formats.parts.draft import Draft
from history.formats.parts.job import Job
from history.formats.parts.options import Choice, Options, Question
from history.formats.parts.report import Report, Where
from history.importing.grouping import split_choices
from history.importing.reading import Sheet
from history.importing.tabs import is_said_to_be_ours, may_be_another_game
from scoring import Play, Refusal, score
from scoring.catalogue import game_for, games
from scoring.phrases import Phrase, say
from scoring.reading import MOST_PLAYERS

_SAMPLE = 60


def _tab_as(name: str, what: str, label: Phrase, options: Options) -> Choice:
    return options.choice(label, sheets={**options.sheets, name: what})


def or_leave_out(question: Question, tab: str, options: Options) -> Question:
    """The question, with one more answer that settles all others about this tab."""
    leave = _tab_as(tab, "ignore", say("Leave out the tab {name}", name=tab), options)
    return Question(
        question.topic, question.phrase, (*question.choices, leave), question.about, question.likely
    )


def check_tabs(tabs: Mapping[Sheet, Sequence[Draft]], job: Job) -> None:
    """Asks about a further tab whose name may be another game's, or whose plays are unlike the rest."""
    sizes = {
        sheet: median([one.total for draft in drafts[:_SAMPLE] for one in draft.players if one.total] or [0])
        for sheet, drafts in tabs.items()
        if drafts
    }
    ours = {sheet for sheet in sizes if is_said_to_be_ours(sheet, job.words)}
    odd = {sheet for sheet in sizes if may_be_another_game(sheet, job.words, by_any_word=bool(ours))}
    order = sorted(sizes, key=lambda sheet: (sheet in odd, -len(tabs[sheet])))
    for sheet in (sheet for sheet in order[1:] if sheet.assumed and sheet.game and not job.options.as_read):
        usual, size, seats = sizes[order[0]], sizes[sheet], game_for(str(sheet.game)).players
        seated = any(len(draft.players) in seats for draft in tabs[sheet])
        # Beside "Sheet1", a name means something. Among "Home" and "Office", it need not.
        named = sheet in odd and not (order[0] in odd and seated)
        if named or (usual and size and not usual / 1.8 < size < usual * 1.8):
            asked = say("The tab {name} may hold another game than {other}.", other=order[0].name)
            choices = tuple(_tab_as(sheet.name, one.id, one.label, job.options) for one in games().values())
            raise or_leave_out(
                Question("sheet", asked.fill(name=sheet.name), choices), sheet.name, job.options
            )


def check_players_tabs(drafts: Sequence[Draft], names: tuple[str, ...], job: Job) -> None:
    """Tabs are one player's each only if those players meet."""
    if 2 * sum(len(draft.players) > 1 for draft in drafts) < len(drafts):
        apart = say("The tabs {names} have no column of names. If each is one player's, they share no games.")
        raise Refusal(apart.fill(names=names))
    job.report.remark(None, say("Each of these tabs is one player's: {names}.", names=names))


def _seats_two_tables(draft: Draft) -> bool:
    """More players than the game has room for, or enough for two tables and two winners or two of a board."""
    players, room = draft.players, game_for(draft.game, draft.expansions).players
    if draft.exact or len(players) <= min(room[-1], 5) or all(player.team for player in players):
        return False
    editions = (one.id for one in games().values() if draft.game in (one.id, one.edition_of))
    most = max(game_for(edition, draft.expansions).players[-1] for edition in editions)
    boards = [player.board for player in players if game_for(draft.game).board(player.board)]
    winning = {player.total for player in players if player.won}
    twice = len(set(boards)) < len(boards) or len(winning) > 1 or draft.parted
    return len(room) == 1 or (not draft.one_table and (twice or len(players) > most))


def seat_tables(drafts: Sequence[Draft], options: Options) -> list[Draft]:
    """Cuts a spreadsheet's plays that seat two tables as `Options.split` says, or asks."""
    found, size = [], options.split if isinstance(options.split, int) else 0
    for draft in drafts:
        count, game = len(draft.players), game_for(draft.game)
        divides = size and not count % size
        if not _seats_two_tables(draft) or (options.as_read and not divides):
            found.append(draft)
        elif divides:
            for part in (draft.players[start : start + size] for start in range(0, count, size)):
                found.append(
                    replace(draft, where=part[0].where, players=part, expansions=[*draft.expansions])
                )
        else:
            counts = {len(other.players) for other in drafts if _seats_two_tables(other)}
            sizes = [n for n in game.players if n < count and not any(many % n for many in counts)]
            one = options.choice(say("They all sat at one table"), as_read=True)
            names = tuple(player.name for player in draft.players[:MOST_PLAYERS])
            asked = say(
                "{place}: {names} seem to be more than one table of {game}.", names=names, game=game.label
            )
            choices = split_choices(options, sizes) + (one,) * (max(counts) <= MOST_PLAYERS)
            raise Question("split", asked.fill(place=draft.where.phrase), choices)
    return found


def _impossible(play: Play) -> list[tuple[str | None, Phrase]]:
    """What the rules do not allow, each with its row. A figure that is merely missing does not count."""
    result = score(play)
    return [
        (one.row, one.phrase)
        for one in result.problems
        if not one.asks and one not in result.ranking.problems
    ]


def _fits(play: Play, game: str) -> bool:
    try:
        return not _impossible(play.changed(game=game))
    except Refusal:
        return False


def check_rules(plays: Sequence[tuple[Where, Play]], options: Options, report: Report) -> None:
    """Asks if the first plays are impossible in the assumed game, and possible in another. Else remarks."""
    sample = [(where, play, _impossible(play)) for where, play in plays[:_SAMPLE]]
    assumed = (
        report.assumed_games[0] if report.assumed_games and not (options.game or options.as_read) else ""
    )
    wrong = [
        play
        for _, play, faults in sample
        if play.game == assumed
        and len(play.players) not in play.rules.players
        and any(row for row, _ in faults)
    ]
    if len(wrong) > max(2, len(sample) / 2):
        others = [
            one
            for one in report.assumed_games[1:]
            if sum(_fits(play, one) for play in wrong) > 0.8 * len(wrong)
        ]
        if others:
            asked = say(
                "Most of these games are impossible in {game}. Which game is it?", game=games()[assumed].label
            )
            choices = tuple(options.choice(games()[one].label, game=one) for one in (*others, assumed))
            raise Question("game", asked, choices)
    firsts = {(play.game, row): (where, why) for where, play, faults in sample[::-1] for row, why in faults}
    for where, why in list(firsts.values())[-3:]:
        report.remark(where, say("It is kept, though the rules say otherwise: {cause}", cause=why))
