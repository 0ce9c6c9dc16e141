"""The report and its view in real Chromium."""

import pytest
from made import AWKWARD
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("report")


@pytest.fixture
def page(browser, report):
    page, address, faults = browser.new_page(), (report / "report.html").as_uri(), []
    page.on("request", lambda request: request.url.startswith((address, "data:")) or faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    page.goto(address)
    yield page
    page.close()
    assert not faults


@pytest.fixture
def view(page):
    page.locator("iframe").scroll_into_view_if_needed()
    frame = page.locator("iframe").element_handle().content_frame()
    expect(frame.locator("#themes label")).to_have_count(3)
    return frame


def picture(view):
    return view.evaluate("draw(), canvas.toDataURL()")


def test_the_page_shows_words_as_typed_and_fits_a4(page):
    assert all(word in page.locator("table").first.inner_text() for word in AWKWARD)
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.locator("nav a").last.click()
    expect(page.locator("#repeat")).to_be_in_viewport()
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 657, "height": 980})  # A4 less its margins
    assert page.evaluate("document.documentElement.scrollWidth") <= 657


def test_search_shows_a_word_its_neighbours_and_documents(view):
    before = picture(view)
    view.fill("#search", "</script>")
    expect(view.locator("#details h3")).to_have_text("</script>")
    assert "</script>" in view.locator("#details p").first.inner_text()
    assert picture(view) != before
    view.locator("#details button").first.click()
    expect(view.locator("#details")).to_contain_text("共现文档数")
    view.fill("#search", "no such word")
    expect(view.locator("#details")).to_contain_text("没有匹配的词")


def test_clicking_a_word_and_an_edge(view):
    view.locator("canvas").click(position=view.evaluate("({x: screenX(0), y: screenY(0)})"))
    expect(view.locator("#details h3")).to_have_text("经济")
    middles = (
        "source.map((a, e) => ({x: (screenX(a) + screenX(target[e])) / 2, y: (screenY(a) + screenY(target[e])) / 2}))"
    )
    view.locator("canvas").click(position=view.evaluate(f"{middles}.find(p => 'edge' in pick(p.x, p.y))"))
    expect(view.locator("#details h3")).to_contain_text(" — ")


def test_zoom_pan_hide_and_switch(page, view):
    start, whole = view.evaluate("camera"), picture(view)
    view.locator("canvas").hover(position={"x": 100, "y": 100})
    page.mouse.wheel(0, -100)
    view.wait_for_function(f"camera.zoom > {start['zoom']}")
    zoomed = view.evaluate("camera")
    page.mouse.down()
    view.locator("canvas").hover(position={"x": 150, "y": 100})
    page.mouse.up()
    assert view.evaluate("camera.x") == pytest.approx(zoomed["x"] + 50, abs=1)
    view.click("#reset")
    assert picture(view) == whole
    view.uncheck("#theme1")
    assert picture(view) != whole
    view.select_option("#method", label="Girvan-Newman 算法")
    assert view.evaluate("method.name") == "Girvan-Newman 算法"
    expect(view.locator("#theme1")).to_be_checked()


@pytest.mark.parametrize("width", [320, 390])
def test_the_page_fits_a_phone(page, view, width):
    page.set_viewport_size({"width": width, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("table").first.locator("td").nth(1).bounding_box()["width"] > 100
    assert view.locator("canvas").bounding_box()["width"] > 0.85 * width
