"""Chromium's fake camera, pointed at another page's QR codes, and the steps that pass a game through it."""

import io
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageFilter

from harness.browsers import chromium
from harness.driver import Driver, expect

_FRAME = (1280, 720)
_FRAMES_A_PICTURE = 15


class Camera:
    """What every page of one browser sees when it next turns its camera on."""

    def __init__(self, file):
        self.file = file

    def point_at(self, *screenshots):
        """Each is held a little askew and out of focus, as a hand would hold it."""
        frames = []
        for screenshot in screenshots:
            screen = Image.open(io.BytesIO(screenshot)).convert("RGB")
            screen = screen.resize((round(screen.width * 1.5), round(screen.height * 1.5)), Image.BICUBIC)
            screen = screen.rotate(4, Image.BICUBIC, expand=True, fillcolor="grey")
            frame, jpeg = Image.new("RGB", _FRAME, "grey"), io.BytesIO()
            frame.paste(screen, ((_FRAME[0] - screen.width) // 2, (_FRAME[1] - screen.height) // 2))
            frame.filter(ImageFilter.GaussianBlur(1)).save(jpeg, "JPEG", quality=70)
            frames.append(jpeg.getvalue() * _FRAMES_A_PICTURE)
        self.file.write_bytes(b"".join(frames))


@contextmanager
def chromium_with_camera():
    """The browser and its camera. A phone may use that if it is opened with `permissions=["camera"]`."""
    with TemporaryDirectory() as folder:
        camera = Camera(Path(folder, "camera.mjpeg"))
        blank = io.BytesIO()
        Image.new("RGB", (8, 8)).save(blank, "PNG")
        camera.point_at(blank.getvalue())
        flags = ("--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={camera.file}")
        with chromium(*flags) as browser:
            yield browser, camera


def shown_codes(phone: Driver, count=1, label="QR code for another phone"):
    """A picture of each of the codes that take turns. One that was caught moving does not come twice."""
    code, pictures = phone.words(label), Counter()
    expect(code).to_be_attached()
    for _ in range(300):
        picture = phone.page.screenshot(clip=code.bounding_box())
        pictures[picture] += not _is_blank(picture)
        if len(steady := [one for one, times in pictures.items() if times > 1]) == count:
            return steady
    raise AssertionError(f"{len(steady)} of {count} codes were shown")


def _is_blank(picture):
    darkest, lightest = Image.open(io.BytesIO(picture)).convert("L").getextrema()
    return lightest - darkest < 240


def pass_a_game(sender: Driver, receiver: Driver, camera: Camera):
    """From a result on one phone and the home screen on the other, to that result on both."""
    sender.tap("Share", "Send to another phone")
    camera.point_at(*shown_codes(sender))
    receiver.tap("History", "Receive")
    if not receiver.page.evaluate(
        "navigator.permissions.query({name: 'camera'}).then(p => p.state == 'granted')"
    ):
        receiver.tap("Scan a code")
    receiver.tap("Keep in my history")
    receiver.sees("Received: 1 new game")
