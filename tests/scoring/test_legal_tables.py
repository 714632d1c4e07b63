"""Tables are built here as a game would leave them, from the rules' own figures. None may raise an alarm."""

from hypothesis import given
from hypothesis import strategies as st

from tests.scoring.tables import cards, seat, slips, symbols

SIDES = {
    "alexandria": ((3, 0, 7), (0, 0, 7)),
    "babylon": ((3, 0, 7), (0, 0)),
    "ephesos": ((3, 0, 7), (2, 3, 5)),
    "gizah": ((3, 5, 7), (3, 5, 5, 7)),
    "halikarnassos": ((3, 0, 7), (2, 1, 0)),
    "olympia": ((3, 0, 7), (2, 3, 5)),
    "rhodos": ((3, 0, 7), (3, 4)),
}
BLUE = (3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8)
GUILDS = "workers craftsmen magistrates traders spies philosophers builders shipowners decorators scientists"
LEVELS = {
    "alexandria": [[4], [3], [6], [5], [7]],
    "babylon": [[3], [0], [5], [5, 7]],
    "ephesus": [[3], [3, 4, 5], [7]],
    "giza": [[4], [5], [6], [7], [8]],
    "halicarnassus": [[3], [3], [6, 5], [7]],
    "olympia": [[3], [2, 5], [5], [7]],
    "rhodes": [[4, 4], [5], [6], [7]],
}
TOKENS = "decor politics strategy education culture culture culture grey-cards peek tactics economy"
chances = st.randoms(use_true_random=True)


def conflicts(players, chance):
    tokens = [[] for _ in range(players)]
    for victory in (1, 3, 5):
        shields = [chance.randint(0, 3) for _ in range(players)]
        for own in range(players):
            for other in ((own - 1) % players, (own + 1) % players):
                if shields[own] != shields[other]:
                    tokens[own].append(victory if shields[own] > shields[other] else -1)
    return tokens


def dealt(things, players, chance):
    holders = [chance.randint(0, players) for _ in things]
    return [
        [thing for thing, holder in zip(things, holders, strict=True) if holder == own]
        for own in range(players)
    ]


@given(st.integers(3, 7), chances)
def test_a_legal_table_of_7_wonders_has_no_problem_in_any_order(players, chance):
    guilds = dealt(chance.sample(GUILDS.split(), players + 2), players, chance)
    seats = []
    for board, tokens, own_guilds in zip(
        chance.sample(list(SIDES), players), conflicts(players, chance), guilds, strict=True
    ):
        night = chance.randrange(2)
        stages = chance.randint(0, len(SIDES[board][night]))
        held = [chance.randint(0, 4) for _ in range(3)]
        plain_science = sum(count**2 for count in held) + 7 * min(held)
        city = {colour: chance.randint(1, 5) for colour in ("brown", "grey", "blue", "yellow", "red")}
        seats.append(
            seat(
                board=board,
                side=("day", "night")[night],
                wonder=chance.choice([{"stages": stages}, sum(SIDES[board][night][:stages])]),
                military=chance.choice(
                    [
                        sum(tokens),
                        tokens,
                        {"victories": [n for n in tokens if n > 0], "defeats": tokens.count(-1)},
                    ]
                ),
                blue=chance.sample(BLUE, chance.randint(0, len(BLUE))),
                science=chance.choice([symbols(*held), plain_science]),
                yellow=cards(chance.choice(["haven", "lighthouse", "arena", "ludus"])),
                guilds=cards(*own_guilds),
                city={**city, "green": sum(held), "stages": stages},
            )
        )
    chance.shuffle(seats)
    assert slips(*seats) == set()


@given(st.integers(2, 7), chances)
def test_a_legal_table_of_architects_has_no_problem(players, chance):
    tokens, cat = dealt(TOKENS.split(), players, chance), chance.randint(0, players)
    medals = [(between + chance.randrange(2)) % players for between in range(players)]
    seats = []
    for own, board in enumerate(chance.sample(list(LEVELS), players)):
        printed = [points for level in LEVELS[board] for points in level]
        numbers = iter(range(1, 6))
        order = [
            n for level in LEVELS[board] for n in chance.sample([next(numbers) for _ in level], len(level))
        ]
        built = order[: chance.randint(0, 4) if own else 5]
        plain, cats, victories = (chance.randint(0, 4) for _ in range(3))
        seats.append(
            seat(
                board=board,
                wonder=chance.choice([{"built": built}, sum(printed[n - 1] for n in built)]),
                cat=chance.choice([{"held": own == cat}, 2 * (own == cat)]),
                blue=chance.choice([{"plain": plain, "cat": cats}, 3 * plain + 2 * cats]),
                military=chance.choice([{"tokens": victories}, 3 * victories]),
                progress=chance.choice([{"tokens": tokens[own]}, cats + victories]),
                medals={"held": medals.count(own)},
                city={"grey": 1, "cat_icons": cats},
            )
        )
    assert slips(*seats, game="architects", expansions=["medals"]) == set()
