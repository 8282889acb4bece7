"""Opening, editing and saving real files in Firefox and WebKit, hosted and from file://."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from page_actions import CURRENT_BRIER, PATIENCE_SECONDS, ROWS_BRIER
from predictions_samples import FILE, check
from sample_files import workbook


def wait(driver, condition):
    return WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException]).until(lambda _: condition())


def find(driver, selector):
    return wait(driver, lambda: driver.find_element("css selector", selector))


def click(driver, selector):
    button = find(driver, selector)
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
    button.click()


def pick(driver, selector, path, content):
    path.write_bytes(content)
    find(driver, selector).send_keys(str(path))


def saved_by(driver, selector, name):
    path = driver.downloads / name
    click(driver, selector)
    text = wait(driver, lambda: path.exists() and not any(driver.downloads.glob("*.part")) and path.read_bytes())
    path.unlink()
    return text.decode()


def test_a_workbook_a_report_and_a_predictions_file(selenium_app, tmp_path):
    driver = selenium_app
    pick(driver, "#file", tmp_path / "forecasts.xlsx", workbook())
    assert float(find(driver, CURRENT_BRIER).get_attribute("data-value")) == pytest.approx(ROWS_BRIER)
    click(driver, "[data-take-away] > summary")
    report = saved_by(driver, "[data-export=html]", "brierly-report.html")
    assert "Schnee für Köln" in report
    assert report.rstrip().endswith("</html>")

    click(driver, "[data-view=workspace]")
    pick(driver, "#predictions-file", tmp_path / "PREDICTIONS.md", FILE.replace("2026-06-30", "2999-06-30").encode())
    click(driver, "[data-state=current] [data-edit=forecast]")
    find(driver, "dialog[open] [name=probability]").send_keys("90%")
    find(driver, "dialog[open] [name=reason]").send_keys("ribbon ordered")
    click(driver, "dialog[open] .primary")
    wait(driver, lambda: "90%" in find(driver, ".pooled").text)
    click(driver, "[data-edit=resolve]")
    find(driver, "dialog[open] [name=outcome]").send_keys("y")
    click(driver, "dialog[open] .primary")
    find(driver, "#file-result [data-metric=brier]")
    saved = saved_by(driver, "#save-file", "PREDICTIONS.md")
    assert "person · 90% · ribbon ordered" in saved
    assert [question["outcome"] for question in check(saved)["questions"]] == ["yes"]
