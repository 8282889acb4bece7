"""One running Python for many tests, each of which gets a new tab.

Starting Python is what takes the time. So one tab starts it and stays open, and the tabs that it opens borrow its
worker. They load the real page anew, so nothing that a test did to its page can reach the next. They cannot
start a Python of their own, so a test that cancels or kills the worker takes `offline_app`.
"""

from contextlib import contextmanager
from pathlib import Path

from page_actions import open_app, wait_for_engine

# Python that is still busy this long after a test is replaced, so that a hang fails only that test.
GRACE_MILLISECONDS = 3000


class SharedPython:
    def __init__(self, context, url, url_without_runtime):
        context.add_init_script(path=Path(__file__).with_suffix(".js"))
        self._context = context
        self._url, self._url_without_runtime = url, url_without_runtime
        self._lender = None

    @contextmanager
    def new_tab(self):
        """The app on its first screen, with the engine ready."""
        try:
            self._lender = self._lender or self._start()
            with self._lender.expect_popup() as opened:
                self._lender.evaluate("(url) => { open(url) }", self._url_without_runtime)
            wait_for_engine(opened.value)
            yield opened.value
        finally:
            self._tidy()

    def _start(self):
        lender = open_app(self._context.new_page(), self._url)
        lender.evaluate("startLending()")
        return lender

    def _tidy(self):
        lender, self._lender = self._lender, None
        try:
            # Asked while the test's tab is open, so that an error caused by a late answer is still reported.
            if lender and lender.evaluate("(grace) => isReusable(grace)", GRACE_MILLISECONDS):
                self._lender = lender
        finally:
            for page in self._context.pages:
                if page is not self._lender:
                    page.close()
