"""The report and its view in real Chromium."""

import pytest
from made import AWKWARD, corpus, keyword_table
from playwright.sync_api import expect

import cdwork as cd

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
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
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


def test_switching_method_keeps_the_places_and_lists_the_changes(browser, tmp_path):
    part = cd.detect(corpus(30))
    moved = cd.revise(part, move={"词0": "词1"})
    page = browser.new_page()
    page.goto(cd.save(cd.view({"first": part, "second": moved}), tmp_path / "view.html")[0].as_uri())
    places, before = page.evaluate("words.map((_, w) => [screenX(w), screenY(w)])"), picture(page)
    page.select_option("#method", label="second")
    assert page.evaluate("words.map((_, w) => [screenX(w), screenY(w)])") == places and picture(page) != before
    expect(page.locator("#changed + nav button")).to_have_text(["词0"])


def test_the_end_of_a_label_is_its_word_and_neighbours_are_in_sight(view):
    longest = view.evaluate("labelled.reduce((a, b) => (a.half > b.half ? a : b))")
    view.locator("canvas").click(position={"x": longest["x"] + longest["half"] - 1, "y": longest["y"]})
    expect(view.locator("#details h3")).to_have_text(view.evaluate(f"words[{longest['word']}]"))
    assert view.evaluate("document.querySelector('#details nav').getBoundingClientRect().bottom < innerHeight")
    view.locator("#details nav button").first.click()
    assert sorted(view.locator("#details p").first.locator("mark").all_inner_texts()) == sorted(
        view.locator("#details h3").inner_text().split(" — ")
    )


def test_the_wheel_scrolls_the_page_and_a_pinch_zooms(page, view):
    zoom, top = view.evaluate("camera.zoom"), page.evaluate("scrollY")
    box = view.locator("canvas").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 80)):
        points = [{"x": x - apart, "y": y}, {"x": x + apart, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    view.wait_for_function(f"camera.zoom > {3 * zoom}")
    zoom = view.evaluate("camera.zoom")
    page.mouse.move(x, y)
    page.mouse.wheel(0, 200)
    page.wait_for_function(f"scrollY > {top}")
    assert view.evaluate("camera.zoom") == zoom


def test_a_search_that_misses_says_why(browser, tmp_path):
    table = keyword_table()[0]
    words = cd.frequencies(cd.read(table)).index
    part = cd.detect(cd.read(table, drop=words[0], synonyms={words[1]: words[2]}))
    undrawn = next(word for word in words[3:] if word not in part.labels.index)
    page = browser.new_page()
    page.goto(cd.save(part, tmp_path / "view.html")[0].as_uri())
    for word, why in ((words[0], "was dropped"), (words[1], f"merged into “{words[2]}”"), (undrawn, "chosen to draw")):
        page.fill("#search", word)
        expect(page.locator("#details")).to_contain_text(why)
