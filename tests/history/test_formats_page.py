"""docs/formats.md is a contract, so it is held against the declarations and its examples are run."""

import json
import re
from pathlib import Path

import history
import scoring
from scoring.catalogue import fullest, games

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "formats.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_play_gives_the_example_result():
    play, shown = map(json.loads, examples("json")[:2])
    result = scoring.score(scoring.read_play(play)).to_json()
    north, excerpt = result.pop("players")[0], shown.pop("players")[0]
    assert result == shown
    for key in ("points", "working"):
        north[key] = {row: north[key][row] for row in excerpt[key]}
    assert north == excerpt


def test_the_python_example_keeps_a_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(examples("python")[0], {})
    assert (tmp_path / "my-history" / "history.sqlite3").exists()


def test_every_declared_id_and_public_name_is_on_the_page():
    ids = set()
    for game in map(fullest, games()):
        fields = [field for row in game.rows.values() for field in row.fields]
        fields += [count.field for count in game.counts]
        options = [one for field in fields for one in getattr(field, "options", ()) if hasattr(one, "id")]
        parts = (game, *game.expansions, *game.boards, *game.sides, *game.endings, *options)
        ids |= {part.id for part in parts} | set(game.rows) | {field.key for field in fields}
    assert {name for name in ids if f"`{name}`" not in PAGE} == set()
    for package in (scoring, history):
        missing = [
            name for name in package.__all__ if not re.search(rf"`({package.__name__}\.)?{name}\b", PAGE)
        ]
        assert missing == []
