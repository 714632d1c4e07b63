"""A Selenium driver behind the part of Playwright's interface that `Driver` and the steps use."""

import base64
import re
import time
from contextlib import suppress

from selenium.common.exceptions import JavascriptException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

from harness.browsers import MARK_LISTENING, TIMEOUT_SECONDS, TWO_FRAMES

# WebDriver cannot run a script before the page's own, so every command begins with this.
_PREPARE = f"""
if (!window.prepared) {{ window.prepared = true; {MARK_LISTENING} }}
if (!document.querySelector("flt-semantics")) document.querySelector("flt-semantics-placeholder")?.click();
"""
# A query is ["role", role, name], ["text", words], ["label", words], ["css", selector], ["or", a, b] or
# ["nth", a, index]. Words are [pattern, flags].
_FIND = """
const all = (selector) => [...document.querySelectorAll(selector)];
const has = (words, text) => !words || new RegExp(...words).test((text ?? "").replace(/\\s+/g, " ").trim());
const TAGS = { button: "button:not([hidden])", textbox: "input:not([type=file], [type=submit]), textarea" };
const find = ([kind, a, b]) => ({
    css: () => all(a),
    role: () => all(`[role=${a}], ${TAGS[a] ?? "none"}`).filter((e) => has(b, e.ariaLabel ?? e.textContent)),
    label: () => all("[aria-label]").filter((e) => has(a, e.ariaLabel)),
    text: () => all("body *:not(script, style, noscript)")
        .filter((e) => has(a, e.textContent) && ![...e.children].some((child) => has(a, child.textContent))),
    or: () => [...new Set([...find(a), ...find(b)])],
    nth: () => [find(a).at(b)].filter(Boolean),
})[kind]();
"""
_KEYS = {
    "\n": Keys.ENTER,
    "Enter": Keys.ENTER,
    "Tab": Keys.TAB,
    "Escape": Keys.ESCAPE,
    "Backspace": Keys.BACKSPACE,
}


def wait_until(check, what):
    deadline, pause = time.monotonic() + TIMEOUT_SECONDS, 0.02
    while time.monotonic() < deadline:
        # A script fails while the page is loading again.
        with suppress(JavascriptException):
            if found := check():
                return found
        time.sleep(pause := min(2 * pause, 0.4))
    raise AssertionError(f"Waited in vain for {what}")


def _words(words, exact):
    if words is None:
        return None
    if isinstance(words, re.Pattern):
        return [words.pattern, "i" if words.flags & re.IGNORECASE else ""]
    return [f"^{re.escape(words)}$", ""] if exact else [re.escape(words), "i"]


class Locator:
    def __init__(self, page, *query):
        self.page = page
        self.query = query

    def __repr__(self):
        return repr(self.query)

    @property
    def first(self):
        return self.nth(0)

    @property
    def last(self):
        return self.nth(-1)

    def nth(self, index):
        return Locator(self.page, "nth", self.query, index)

    def or_(self, other):
        return Locator(self.page, "or", self.query, other.query)

    def read(self, expression):
        """A JavaScript expression's value, with the matches as `found` and the first as `it`."""
        script = f"{_PREPARE}{_FIND} const found = find(arguments[0]), [it] = found; return {expression};"
        return self.page.driver.execute_script(script, self.query)

    def wait_until(self, expression):
        return wait_until(lambda: self.read(expression), f"{expression} of {self}")

    def wait_for(self, state="visible"):
        shown = "it?.getClientRects().length"
        self.wait_until(
            {"attached": "!!it", "detached": "!it", "visible": shown, "hidden": f"!{shown}"}[state]
        )

    def count(self):
        return self.read("found.length")

    def bounding_box(self):
        return self.read("it?.getBoundingClientRect().toJSON()")

    def get_attribute(self, name):
        return self.wait_until(f"it && [it.getAttribute({name!r})]")[0]

    def text_content(self):
        return self.wait_until("it && [it.textContent]")[0]

    def click(self, delay=0):
        """Waits, as Playwright does, until the element has stopped moving and nothing covers its middle."""
        middle = """it && it.ariaDisabled !== "true" && ((box) => {
            const point = [box.x + box.width / 2, box.y + box.height / 2];
            return it.contains(document.elementFromPoint(...point)) && point;
        })(it.getBoundingClientRect())"""

        def at_rest():
            before = self.read(middle)
            self.page.evaluate(TWO_FRAMES)
            return before == self.read(middle) and before

        self.page.mouse.click(*wait_until(at_rest, f"{self} to be tappable"), delay)


class Expectation:
    """What Playwright's `expect` gives, for a `Locator`."""

    def __init__(self, locator):
        self._locator = locator

    def to_be_attached(self):
        self._locator.wait_for("attached")

    def not_to_be_attached(self):
        self._locator.wait_for("detached")

    def to_be_visible(self):
        self._locator.wait_for("visible")

    def to_be_hidden(self):
        self._locator.wait_for("hidden")

    def to_be_focused(self):
        self._locator.wait_until("it === document.activeElement")

    def to_have_count(self, count):
        self._locator.wait_until(f"found.length === {count}")

    def to_have_attribute(self, name, value):
        self._locator.wait_until(f"it?.getAttribute({name!r}) === {value!r}")


class _Mouse:
    def __init__(self, driver):
        self._driver = driver
        self._place = (0, 0)

    def move(self, x, y):
        self._place = (round(x), round(y))

    def click(self, x, y, delay=0):
        actions = ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pause(
            delay / 1000
        ).pointer_up()
        actions.perform()

    def wheel(self, x, y):
        origin = ScrollOrigin.from_viewport(*self._place)
        ActionChains(self._driver, duration=0).scroll_from_origin(origin, x, y).perform()


class _Keyboard:
    def __init__(self, driver):
        self._driver = driver

    def press(self, key):
        ActionChains(self._driver).send_keys(_KEYS.get(key, key)).perform()

    def type(self, text):
        for key in text:
            self.press(key)


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.mouse = _Mouse(driver)
        self.keyboard = _Keyboard(driver)

    @property
    def url(self):
        return self.driver.current_url

    @property
    def viewport_size(self):
        return self.evaluate("({ width: innerWidth, height: innerHeight })")

    def goto(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def screenshot(self, path):
        self.driver.save_screenshot(str(path))

    def evaluate(self, script, argument=None):
        """The awaited value of an expression or, if that is a function, of calling it."""
        body = "const it = (0, eval)(arguments[0]); return it instanceof Function ? it(arguments[1]) : it"
        return self.driver.execute_script(f"{_PREPARE}{body}", script, argument)

    def wait_for_function(self, script, arg=None):
        return wait_until(lambda: self.evaluate(script, arg), script)

    def locator(self, selector):
        return Locator(self, "css", selector)

    def get_by_role(self, role, name=None, exact=False):
        return Locator(self, "role", role, _words(name, exact))

    def get_by_text(self, words, exact=False):
        return Locator(self, "text", _words(words, exact))

    def get_by_label(self, words, exact=False):
        return Locator(self, "label", _words(words, exact))

    def downloaded(self, tap):
        """The bytes that `tap()` offers as a download. WebDriver cannot say where it saves one."""
        self.evaluate("""() => { window.offered = 0; HTMLAnchorElement.prototype.click = async function () {
            const reader = new FileReader();
            reader.onload = () => { window.offered = reader.result; };
            reader.readAsDataURL(await (await fetch(this.href)).blob());
        }; }""")
        tap()
        return base64.b64decode(self.wait_for_function("window.offered").partition(",")[2])

    def choose_file(self, tap, path):
        """Answers the file dialogue that `tap()` opens."""
        self.evaluate("""() => addEventListener("click", (event) => {
            if (event.target.type === "file") { event.preventDefault(); event.target.id = "choosing"; }
        }, true)""")
        tap()
        self.locator("#choosing").wait_until("it").send_keys(str(path))
