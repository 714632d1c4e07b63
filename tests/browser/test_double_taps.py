"""A double tap acts once, whenever the answer to its first tap reaches the page."""

import pytest

from harness.browsers import new_phone, wait_for_app
from harness.driver import Driver
from harness.pad_steps import REFERENCE_NAMES
from harness.setup_steps import set_up

# `answers.holdUntil(type)` keeps the server's messages from the page until the second event of that type.
SLOW_ANSWERS = """
window.answers = { held: null, heard: 0 };
window.WebSocket = class extends WebSocket {
    constructor(...args) {
        super(...args);
        answers.socket = this;
        this.addEventListener("message", (event) => {
            if (!answers.held) return;
            event.stopImmediatePropagation();
            answers.held.push(event.data);
        });
    }
};
answers.holdUntil = (type, milliseconds) => {
    const held = (answers.held = []);
    const release = () => {
        answers.held = null;
        for (const data of held) answers.socket.dispatchEvent(new MessageEvent("message", { data }));
    };
    let seen = 0;
    addEventListener(type, () => ++seen === 2 && setTimeout(release, milliseconds), true);
};
"""


def double_tap(app, label, answer_at, later):
    box = app.button(label).bounding_box()
    page = app.page
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_function("!wonderpad.tapIsWaiting && !document.querySelector('#shield')")
    page.evaluate("([type, later]) => answers.holdUntil(type, later)", [answer_at, later])
    page.mouse.down()
    page.mouse.up()
    page.wait_for_function("answers.held.length")
    page.mouse.down()
    if answer_at == "pointerdown":
        page.locator("#shield").wait_for(state="attached")
    page.mouse.up()


@pytest.mark.parametrize(
    ("answer_at", "later"),
    [("pointerdown", 0), ("pointerup", 400)],
    ids=["during the second tap", "well after the second tap"],
)
def test_a_double_tap_does_not_act_on_the_keys_that_come_up_under_it(browser, server, answer_at, later):
    page = new_phone(browser)
    page.add_init_script(SLOW_ANSWERS)
    page.goto(server.url)
    wait_for_app(page)
    app = Driver(page)
    set_up(app, REFERENCE_NAMES)
    app.tap("Any other number", 1, 0)
    double_tap(app, "OK", answer_at, later)
    app.answer("Bob · Wonder points", "Add up", 3, 4)
    double_tap(app, "Done", answer_at, later)
    app.answer("Cal · Wonder points", 5)
    for name, points in zip(REFERENCE_NAMES, (10, 7, 5, "blank"), strict=True):
        app.shows(name, "Wonder", points)
    app.shows("Ann", "Coins", "blank")
