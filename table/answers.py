"""Turns answers into edits, and keeps the steps that undo them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scoring.checks import contradictions
from scoring.fields import Levels, Number, Printed, Stages
from scoring.phrases import Phrase, Refusal, say
from table.edits import Edit, Remember, SetAnswer, apply, undoing, with_key
from table.remembered import figure_key, remembered_sum, with_figures
from table.scored import TOTAL, Place, ScoredPlay
from table.state import PadState, UndoStep


def _edits(scored: ScoredPlay, answers: Mapping[Place, Any]) -> Iterator[SetAnswer]:
    """One edit for each cell or count that the answers change."""
    wanted: dict[Place, Any] = {}
    for at, value in answers.items():
        if at.row and (key := at.key):
            at = replace(at, key=None)
            entry = wanted.get(at, scored.value(at))
            value = with_key(entry if isinstance(entry, dict) else {}, key, value) or None
        wanted[at] = value
    changed = {at: new for at, new in wanted.items() if new != scored.value(at)}
    for at, new in changed.items():
        part: Any = "recorded" if at.row == TOTAL.id else "rows" if at.row else "city"
        yield SetAnswer(at.seat, part, at.row or at.key or "", scored.value(at), new)
    # Recorded places spoke of other scores.
    for seat, player in zip(scored.players, scored.play.players, strict=True):
        if changed and player.place:
            yield SetAnswer(seat, "recorded", "place", player.place, None)


def _made(state: PadState, edits: Sequence[Edit]) -> PadState:
    """A guest's figures last only as long as their page, so they are not among the edits to save."""
    saved = tuple(edit for edit in edits if not (state.access.guest and isinstance(edit, Remember)))
    if not all(map(state.access.may_make, saved)):
        raise Refusal(say("You can change only your own column."))
    return replace(
        state,
        scored=ScoredPlay(apply(state.scored.play, edits)),
        figures=with_figures(state.figures, [edit for edit in edits if isinstance(edit, Remember)]),
        made=state.made + saved,
    )


def make(state: PadState, edits: Sequence[Edit], *, joined: bool = False) -> PadState:
    """Makes the edits as one step to undo or, if `joined`, as part of the cell's last step."""
    if not edits:
        return state
    last = state.undo[-1].cursor if state.undo else None
    joined = joined and last is not None and last.cell == state.here.cell
    undo = state.undo[:-1] if joined else state.undo
    step = state.undo[-1] if joined else UndoStep(state.cursor, ())
    return replace(_made(state, edits), undo=(*undo, replace(step, edits=(*step.edits, *edits))))


def write(state: PadState, answers: Mapping[Place, Any], *, joined: bool = False) -> PadState:
    return make(state, list(_edits(state.scored, answers)), joined=joined)


def take_back(state: PadState) -> PadState:
    """Undoes the last step. What another page has changed since stays as it left it."""
    step = state.undo[-1]
    edits = undoing(state.scored.play, step.edits)
    notice = say("Someone has changed that since, so it stays.") if len(edits) < len(step.edits) else None
    return replace(_made(state, edits), undo=state.undo[:-1], notice=notice)


def enter(state: PadState, value: Any) -> PadState:
    """Answers the cursor's question. Digits that were entered ahead of this answer give way to it."""
    cursor = state.here
    state = take_back(state) if cursor.entered else state
    state = replace(state, cursor=replace(cursor, entered=False), last=cursor.cell)
    field, game, steps = state.asked, state.scored.play.rules, len(state.undo)
    if field and value is not None:
        field.read(value)
    fields = state.scored.row(cursor.at.row).fields if cursor.at.row else ()
    printed = next((replace(cursor.at, key=own.key) for own in fields if isinstance(own, Printed)), None)
    if cursor.stages:
        key = figure_key(game, state.seat, cursor.stages[0])
        state = make(
            state, [Remember(key, state.figures.get(key), value)] * (state.figures.get(key) != value)
        )
    elif printed and isinstance(field, Stages | Levels):
        if value == state.value:
            return state
        # What was said of other stages goes.
        state = write(state, {replace(cursor.at, key="stages"): None, cursor.at: value})
    else:
        return write(state, {cursor.at: value})
    assert printed is not None
    return write(
        state, {printed: remembered_sum(game, state.seat, state.figures)}, joined=len(state.undo) > steps
    )


def contradiction(state: PadState, at: Place) -> Phrase | None:
    """Why a count does not fit the cell that it is about, if it does not."""
    return None if at.row else contradictions(state.scored.play).get(state.scored.address(at))


def contradicted_cell(state: PadState) -> tuple[Place | None, Any]:
    """The cell that gives the count just answered, if any, and its entry if that answer alone makes one."""
    at = state.here.at
    count = state.scored.play.rules.count_by_id[at.key or ""]
    row = count.scores_in or count.given_by
    if row is None:
        return None, None
    asked = [field for field in state.scored.row(row).fields if not field.optional]
    alone = len(asked) == 1 and type(asked[0]) is type(state.asked) is Number
    return Place(at.seat, row), {asked[0].key: state.value} if alone else None


def drop_contradicted(state: PadState) -> PadState:
    """Removes, and says so, the counts that were given for the cell just changed and no longer fit it."""
    cursor = state.here
    if cursor.at.row is None or state.last != cursor.cell or not state.seat.own.city:
        return state
    counts = state.scored.play.rules.count_by_id
    stale = {
        at: counts[at.key or ""].field.label
        for at in map(state.scored.place, contradictions(state.scored.play))
        if at.seat == cursor.cell.seat
        and cursor.cell.row in (counts[at.key or ""].scores_in, counts[at.key or ""].given_by)
    }
    if not stale:
        return state
    notice = say(
        "{name} · {things}: the earlier answer no longer fits.",
        name=state.seat.title,
        things=tuple(stale.values()),
    )
    return replace(write(state, dict.fromkeys(stale), joined=True), notice=notice)
