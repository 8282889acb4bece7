"""The download works by double-click; a copy made any other way says why it does not."""

import shutil

from playwright.sync_api import expect

from page_actions import assert_scores, open_app, wait_for_engine


def test_the_download_link_gives_a_file_that_works_with_no_network(hosted_app, server, tmp_path):
    with hosted_app.expect_download() as started:
        hosted_app.click("#download-app")
    saved = tmp_path / started.value.suggested_filename
    started.value.save_as(saved)
    assert saved.name == "brierly.html"
    server.stop()
    hosted_app.context.set_offline(True)
    assert_scores(open_app(hosted_app, saved.as_uri()))


def test_the_bare_page_saved_to_disk_points_to_the_download(page, site, tmp_path):
    shutil.copy(site / "index.html", tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    wait_for_engine(page, "failed")
    message = page.inner_text("#engine-failure")
    assert "saved without the Python runtime" in message
    assert "brierly.html" in message
    assert "Retry" not in message


def test_a_running_page_saved_as_complete_links_back_to_the_download(hosted_app, server, tmp_path):
    saved = tmp_path / "Brierly.html"
    saved.write_text(hosted_app.content(), encoding="utf-8")
    hosted_app.goto(saved.as_uri())
    expect(hosted_app.locator("html")).to_have_attribute("data-engine", "failed")
    assert hosted_app.get_attribute("#engine-failure a", "href") == f"{server.url}brierly.html"


def test_a_page_archive_says_that_it_cannot_run(hosted_app, server, tmp_path):
    expect(hosted_app.locator("#engine-snapshot")).to_be_hidden()
    archive = hosted_app.context.new_cdp_session(hosted_app).send("Page.captureSnapshot")["data"]
    saved = tmp_path / "Brierly.mhtml"
    saved.write_bytes(archive.encode())
    hosted_app.goto(saved.as_uri())
    assert hosted_app.is_visible("#engine-snapshot")
    assert not hosted_app.is_visible("#engine-status")
    assert hosted_app.get_attribute("#engine-snapshot a", "href") == f"{server.url}brierly.html"


def test_a_single_file_that_was_cut_off_says_so(page, site, tmp_path):
    whole = (site / "brierly.html").read_bytes()
    (tmp_path / "brierly.html").write_bytes(whole[: len(whole) // 2])
    page.goto((tmp_path / "brierly.html").as_uri())
    wait_for_engine(page, "failed")
    assert "incomplete or damaged" in page.inner_text("#engine-failure")


def test_the_single_file_still_works_when_saved_again_from_the_browser(offline_app, tmp_path):
    saved = tmp_path / "again.html"
    saved.write_text(offline_app.content(), encoding="utf-8")
    offline_app.goto(saved.as_uri())
    assert_scores(offline_app)


def test_without_javascript_the_page_says_that_it_needs_it(chromium, site):
    with chromium.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "brierly.html").as_uri())
        assert "needs JavaScript" in page.inner_text("body")


def test_a_browser_without_built_in_base64_starts_too(page, site):
    page.add_init_script("delete Uint8Array.fromBase64; delete Uint8Array.prototype.toBase64")
    assert_scores(open_app(page, (site / "brierly.html").as_uri()))


def test_a_download_that_fails_says_so(hosted_app, server):
    hosted_app.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.stop()
    hosted_app.click("#download-app")
    expect(hosted_app.locator("#download-status")).to_contain_text("The download failed")
