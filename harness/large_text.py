"""A phone whose owner has enlarged its text, and what then no longer fits on it."""

from pathlib import Path

from harness.browsers import new_phone, wait_for_app


def open_with_text_size(browser, url, percent, size=(360, 640), *, watch=False, **options):
    """Like `open_phone`. With `watch`, `cut_text` can be asked."""
    page = new_phone(browser, size, **options)
    # A browser gives its text size to a page as the root element's font size.
    page.add_init_script(f"""{{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("html {{ font-size: {percent}% }}");
        document.adoptedStyleSheets.push(sheet);
    }}""")
    if watch:
        page.add_init_script(path=Path(__file__).with_name("cut_text.js"))
    page.goto(url)
    wait_for_app(page)
    return page


def cut_text(page):
    """Each text that was painted in part since the last call, with its cut numbers and words."""
    assert page.evaluate("paintedTexts"), "The painting of text is not being watched."
    return dict(page.evaluate("() => { const all = [...cutText]; cutText.clear(); return all; }"))
