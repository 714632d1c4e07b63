"""A tap on the offline app's number grid, where Python runs in the browser, beside the served bare page."""

import statistics
import tempfile

from benchmarks.served import BARE, BARE_BUTTON, TAPS
from benchmarks.stopwatch import median_ratio, open_ms, pad_of_seven, tap_ms, watched_phone
from harness.browsers import Server, chromium
from harness.sites import StaticHost, built
from wonderpad.offline import site


def measure() -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as data,
        StaticHost(site.seal(built(), "./")) as ours,
        Server(data, command=BARE) as bare,
        chromium() as browser,
    ):
        pad, counter = watched_phone(browser), watched_phone(browser)
        key = pad_of_seven(pad, ours.url)
        open_ms(counter, bare.url)
        pairs = [(tap_ms(pad, key), tap_ms(counter, BARE_BUTTON)) for _ in range(TAPS)]
    return {
        "offline_tap_ms": statistics.median(pair[0] for pair in pairs),
        "offline_tap_vs_bare": median_ratio(pairs),
    }
