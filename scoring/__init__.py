"""A play in, a result out. These names are the public ones; the submodules may change."""

from scoring.phrases import Refusal
from scoring.play import Play, Player, read_play
from scoring.result import Result, Standing, Team, score
from scoring.seat import Problem

__all__ = ["Play", "Player", "Problem", "Refusal", "Result", "Standing", "Team", "read_play", "score"]
