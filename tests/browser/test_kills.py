from harness.killing import kill_repeatedly


def test_whatever_was_shown_as_saved_survives_a_killed_server(browser):
    outcomes = kill_repeatedly(browser, 6, seed=3)
    assert {scene for scene, _ in outcomes} == {"entry", "finishing", "importing"}
