"""Firefox and WebKit, as the system provides them, driven through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver


def find_program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    give_up = pytest.fail if os.environ.get("BRIERLY_REQUIRE_BROWSERS") else pytest.skip
    return give_up(f"{names[0]} is not on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    driver_path = find_program("WebKitWebDriver")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(driver_path, env={**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display and prints its number."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
