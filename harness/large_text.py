"""A phone whose owner has enlarged its text."""

from harness.browsers import new_phone, wait_for_app


def open_with_text_size(browser, url, percent, size=(360, 640), **options):
    """Like `open_phone`. A browser gives its text size to a page as the root element's font size."""
    page = new_phone(browser, size, **options)
    page.add_init_script(f"""{{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync("html {{ font-size: {percent}% }}");
        document.adoptedStyleSheets.push(sheet);
    }}""")
    page.goto(url)
    wait_for_app(page)
    return page
