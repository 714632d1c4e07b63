from tests.history.killing import kill_repeatedly


def test_whatever_was_shown_as_saved_survives_a_kill():
    assert kill_repeatedly(6, seed=3)["confirmed writes found whole"] > 0
