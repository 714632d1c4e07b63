import random

import pytest

from scoring import Refusal
from views.setup.draft import Draft


def test_a_known_name_in_another_case_is_that_person():
    assert Draft("duel").seated([" zoë "], known=["Zoë"]).players[0].name == "Zoë"


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Ann", "ANN"], "Two players"), (["x" * 61], "at most 60"), (list("abcdefghijklm"), "1 to 12")],
)
def test_names_that_cannot_be_seated_are_refused(names, cause):
    with pytest.raises(Refusal, match=cause):
        Draft("7-wonders").seated(names)


def test_a_deal_gives_everyone_another_board_of_the_box_and_uses_both_sides():
    players = Draft("7-wonders").seated(list("abcdefg")).dealt(random.Random(1)).players
    assert len({player.board for player in players} - {"diceopolis", None}) == 7
    assert {player.side for player in players} == {"day", "night"}


def test_the_expert_variant_comes_and_goes_with_medals():
    expert = Draft("architects").toggled("medals-expert")
    assert expert.expansions == ("medals", "medals-expert")
    assert expert.toggled("medals").expansions == ()
