"""`wonderpad`, with one more game that no file of the product knows."""

from scoring.catalogue import declared
from scoring.fields import Number
from scoring.game import Colour, Game, Row
from scoring.parts.scale import each_row
from scoring.phrases import say
from wonderpad.main import main

APPLES = each_row(
    Row("apples", say("Apples"), Colour.GREEN, "laurel", say("2 points an apple.")),
    (Number("held", say("Apples"), say("How many apples has {name}?")), 2),
)
WASPS = Row("wasps", say("Wasps"), Colour.YELLOW, "bolt", say("They cost points."), negative=True)
ORCHARD = Game("orchard", say("Orchard"), "laurel", players=range(2, 5), own_rows=(APPLES, WASPS))

if __name__ == "__main__":
    with declared(ORCHARD):
        main()
