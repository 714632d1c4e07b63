import asyncio
import random
from urllib.parse import unquote

import pytest

from history.sqlite import SqliteStore
from history.store import Record, StoreError, stamped
from scoring import score
from scoring.catalogue import expansions_of, fullest, games
from scoring.phrases import verbatim
from tests.scoring.tables import cards, seat, symbols, table
from tests.views.pads import PLAY, owner, pad, stored_rows
from views.host import Host
from views.page.navigation import Navigation, unescaped

REST = "0 for the rest of this row"


async def test_taps_sent_before_any_redraw_each_land_in_their_cell(host):
    phone = await pad(host, table())
    # The place of 25 is that of -2 in the military row.
    handles = [phone.handle(key) for key in (10, 7, 3, 15, 6, 0, 4, 25, 9, 18)]
    await asyncio.gather(*map(phone.send, handles))
    assert await stored_rows(host) == [
        {"wonder": 10, "coins": {"held": 15}, "military": 4, "blue": 18},
        {"wonder": 7, "coins": {"held": 6}, "military": -2},
        {"wonder": 3, "coins": {"held": 0}, "military": 9},
    ]


async def test_a_tap_redraws_a_few_parts_and_not_the_page(host):
    phone = await pad(host, table(players=7))
    whole = sum(map(len, phone.sent))
    await phone.tap(3)
    phone.sent.clear()
    await phone.tap(7)
    assert 0 < sum(map(len, phone.sent)) < whole / 30


async def test_a_sum_is_kept_as_typed_and_undo_takes_back_one_tap(host):
    phone = await pad(host, table())
    await phone.tap(
        "Add up", 3, 5, 7, "Undo", 6, "Done", "Any other number", "Minus", 1, 2, 3, "Rub out", "OK"
    )
    assert await stored_rows(host) == [{"wonder": [3, 5, 6]}, {"wonder": -12}, {}]


async def test_zero_for_the_rest_spares_filled_cells_and_keeps_a_wildcard(host):
    babylon = seat(board="babylon", side="day", wonder={"stages": 2})
    phone = await pad(host, table(babylon, seat(science=10)))
    await phone.tap("North, Science: blank", REST)
    assert [player.points["science"] for player in score((await host.store.get(PLAY)).play).players] == [
        1,
        10,
        0,
    ]


async def test_a_number_past_a_limit_is_refused_and_the_cell_stays(host):
    phone = await pad(host, table(seat(science=symbols(1, 1, 1))))
    await phone.tap("North, Science: 10", "Wildcards 0", 13)
    assert "13 is outside 0 to 12" in phone.words()
    assert (await stored_rows(host))[0] == {"science": symbols(1, 1, 1)}


async def test_stages_that_the_wonder_row_will_give_are_not_asked(host):
    north = seat(
        board="diceopolis", side="night", wonder={"stages": 3, "printed": 0, "white": "red"}, city={"red": 0}
    )
    phone = await pad(host, table(north, seat(board="gizah", side="day"), seat(board="rhodos", side="day")))
    await phone.tap("Stages, 1 point for each built stage in both neighbours' cities", "Stage 3", "Stage 1")
    assert "North, Wonder: 4" in phone.buttons()
    assert "How many coins has North?" in phone.words()


async def test_tapped_blue_cards_are_not_counted_again(host):
    phone = await pad(host, table(seat(guilds=cards("magistrates")), seat(), seat(blue=0)))
    await phone.tap("East, Blue: blank", "Count it", "3 points", "8 points", "Next")
    assert {"East, Blue: 11", "North, Guilds: 2"} <= phone.buttons().keys()


async def test_a_correction_of_printed_points_is_remembered_for_the_next_game(host):
    phone = await pad(host, table(seat(board="Manneken Pis", side="day")))
    await phone.tap("Stage 2", 1, 4, "North, Wonder: 5", "Printed 5", 2, 4)
    phone = await pad(host, table(seat(board="manneken pis", side="day")))
    await phone.tap("Stage 2")
    assert (await stored_rows(host))[0] == {"wonder": {"stages": 2, "printed": 6}}


async def test_two_programs_on_one_store_keep_each_others_cells(host, tmp_path):
    first = await pad(host, table())
    second = await owner(Host(SqliteStore(tmp_path)))
    await first.tap(10)
    await second.tap("East, Blue: blank", 18)
    await first.tap(7)
    assert await stored_rows(host) == [{"wonder": 10}, {"wonder": 7, "blue": 18}, {}]


async def test_a_failed_write_is_shown_the_pad_stays_and_a_retry_saves_all(host, monkeypatch):
    async def full(*_, **__):
        raise StoreError(verbatim("The disk is full."))

    phone = await pad(host, table())
    with monkeypatch.context() as patch:
        patch.setattr(host.store, "write", full)
        await phone.tap(10, 7, "Finish", "Finish anyway")
        reloaded = await owner(host)
        assert "Not saved yet. The disk is full." in reloaded.words()
        assert "East, Wonder: 7" in reloaded.buttons()
    await reloaded.tap("Try again")
    assert await stored_rows(host) == [{"wonder": 10}, {"wonder": 7}, {}]


async def test_an_edit_changes_nothing_until_it_is_saved(host):
    phone = await pad(host, table(seat(blue=9), seat(blue=8), seat(blue=3)), finished=True)
    await phone.tap("Edit", "North, Blue: 9", 4, "Cancel")
    assert (await stored_rows(host))[0] == {"blue": 9}
    await phone.tap(
        "Edit",
        "North, Blue: 9",
        5,
        "More",
        "Players and boards",
        "Remove East",
        "Done",
        "Save",
        "Finish anyway",
    )
    await phone.until(lambda: "North wins" in phone.words())
    assert await stored_rows(host) == [{"blue": 5}, {"blue": 3}]
    assert await host.store.count(finished=False) == 0


async def test_a_tie_in_architects_asks_for_the_stages_alone(host):
    phone = await pad(host, table(seat(wonder=20, blue=5), seat(wonder=13, blue=12), game="architects"))
    await phone.tap("Finish", "Finish anyway", 4, 3)
    await phone.until(lambda: "Level on 25, North wins on stages, 4 to 3." in phone.words())


@pytest.mark.parametrize("play_id", ["a/b?c#d", "A%20b", "..", "!41 王"])
async def test_any_id_survives_the_address_and_a_reload(host, play_id):
    await host.store.write([Record(stamped(table(seat(blue=9)).changed(id=play_id)), finished=False)])
    phone = await owner(host, "/")
    await phone.tap("Resume")
    assert "North, Blue: 9" in (await owner(host, unquote(phone.has(Navigation).route))).buttons()


TAPS = 120
LEAVING = ("Back", "Discard", "Rules", "Score together", "Home", "Share", "Delete")


@pytest.mark.parametrize("expanded", [False, True])
@pytest.mark.parametrize("game_id", games())
async def test_tapping_anything_at_random_breaks_nothing_and_the_store_has_what_is_shown(
    host, game_id, expanded
):
    chance, game = random.Random(f"{game_id} {expanded}"), fullest(game_id) if expanded else games()[game_id]
    boards = [*game.boards[::-1][:3], *game.boards[:2]][: game.players[0] + 2 * expanded]
    seats = [seat(board=board.id, side=game.sides[-1].id if game.sides else None) for board in boards]
    play = table(*seats, game=game_id, expansions=list(expansions_of(game_id)) * expanded, players=len(seats))
    phone = await pad(host, play, size=(360, 640))
    for _ in range(TAPS):
        labels = [label for label in phone.buttons() if not label.startswith(LEAVING)]
        kinds = {}
        for label in labels:
            kinds.setdefault(
                "cell" if ": " in label else "number" if label.lstrip("-").isdigit() else label[:9], []
            ).append(label)
        kind = chance.choices(
            list(kinds), [6 if kind in ("cell", "number", "Next", "Count it") else 1 for kind in kinds]
        )
        await phone.tap(chance.choice(kinds[kind[0]]))
        await phone.until(phone.buttons)
        record = await host.store.get(unescaped(phone.has(Navigation).route.rpartition("/")[2]))
        await phone.until(lambda record=record: not record or shows_the_totals(phone, record.play))


def shows_the_totals(phone, play):
    totals = {f"{player.name}, Total: {player.total}" for player in score(play).players if player.total}
    words = phone.words()
    return "More" not in phone.buttons() or "Total: hidden" in words or totals <= set(words.splitlines())


async def test_a_refusal_shows_in_the_open_sheet_until_it_is_mended(host):
    phone = await pad(host, table(), route=f"/players/{PLAY}")
    await phone.tap(next(label for label in phone.buttons() if label.startswith("North, ")))
    name = phone.type("Name", "east")
    await phone.tap("Done")
    assert "Two players" in phone.words()
    assert name in phone.controls()

    phone.type("Name", "West")
    await phone.tap("Done")
    assert "Two players" not in phone.words()
    assert "Remove West" in phone.buttons()
