import re

from playwright.sync_api import expect

from tests.browser.harness import open_phone
from tests.importing.kit import History, totals, workbook

SHEET = [
    ["Date", "Player", "Military", "Luck"],
    ["03/04/2025", "Zoë", 3, 4],
    ["03/04/2025", "Mika", 5, 1],
    ["05/04/2025", "Zoë", "lots", 4],
    ["05/04/2025", "Mika", 5, 1],
]


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def see(page, words):
    expect(page.get_by_text(words).or_(page.get_by_label(words)).first).to_be_attached()


def open_import(browser, server):
    page = open_phone(browser, server.url)
    tap(page, "History")
    tap(page, "Import old scores")
    return page


def choose(page, name, data):
    with page.expect_file_chooser() as chooser:
        tap(page, re.compile("^Choose a"))
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def stored(server):
    history = History(server.data)
    try:
        return history.plays
    finally:
        history.store.close()


def test_a_workbook_is_asked_about_previewed_imported_and_undone(browser, server):
    page, data = open_import(browser, server), workbook(Scores=SHEET)
    choose(page, "nights.xlsx", data)
    tap(page, "Points: Other")
    tap(page, "Day first, 3 April 2025")
    see(page, "Line 4")
    see(page, "'lots' is not a whole number")

    tap(page, "Check 4 columns")
    tap(page, re.compile("^Military"))
    tap(page, "Points: Science")
    see(page, "New: 1")
    assert stored(server) == []
    tap(page, "Import 1 game")
    see(page, "1 game imported")
    (play,) = stored(server)
    assert (play.played_at, play.players[0].rows) == ("2025-04-03", {"science": 3, "other": 4})

    tap(page, "Undo the import")
    see(page, "The import is undone")
    assert stored(server) == []


def test_a_refusal_is_shown_and_a_second_import_adds_nothing(browser, server):
    page, data = open_import(browser, server), b"Name,Score\nAna,5\nBo,3\n"
    choose(page, "backup.json", b'{"format": "wonderpad", "version": 7}')
    see(page, "version 7")
    choose(page, "scores.csv", data)
    tap(page, "Import 1 game")
    tap(page, "Import another file")
    choose(page, "scores.csv", data)
    see(page, "There is nothing new in this file")
    see(page, "Already there: 1")
    assert totals(stored(server)) == [{"Ana": 5, "Bo": 3}]
