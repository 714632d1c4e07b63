"""`wonderpad`, with the manual's example game, which no file of the product knows."""

from scoring.catalogue import declared
from tests.scoring.tables import ORCHARD
from wonderpad.main import main

if __name__ == "__main__":
    with declared(ORCHARD):
        main()
