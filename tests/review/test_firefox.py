"""Storage, Save and Load in Firefox, on a page opened from a file as a reviewer opens it."""

import json
import shutil
import socket
from pathlib import Path

import pytest

from tests.review.marked import MARKS, TEXT


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only its own build of Firefox, so this uses Mozilla's driver."""
    if not (binary := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox on PATH")
    from marionette_driver.marionette import Marionette

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
        # The driver changes this one, on which the storage of a file's page depends.
        "security.fileuri.strict_origin_policy": True,
        # Firefox must not call home from a test.
        "network.dns.disabled": True,
        "network.proxy.type": 0,
    }
    driver = Marionette(
        bin=binary,
        port=port,
        headless=True,
        prefs=preferences,
        gecko_log=str(tmp_path / "firefox.log"),
        workspace=str(tmp_path),
    )
    profile = driver.instance.profile
    try:
        driver.start_session({"strictFileInteractability": False})
        yield driver
    finally:
        driver.cleanup()
        profile.cleanup()


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")
def test_decisions_are_stored_saved_and_loaded(make_page, cli, firefox):
    from marionette_driver import Wait
    from marionette_driver.keys import Keys

    def press(*keys):
        typing = firefox.actions.sequence("key", "keyboard")
        for key in keys:
            typing.key_down(key).key_up(key)
        typing.perform()

    def read(selector):
        return firefox.find_element("css selector", selector).get_property("textContent")

    make_page(TEXT, MARKS)
    address, wait = Path("page.html").resolve().as_uri(), Wait(firefox, timeout=30)
    firefox.navigate(address)
    press("0", *"house", Keys.ENTER, Keys.ARROW_DOWN, Keys.ARROW_DOWN)
    firefox.navigate("about:blank")
    firefox.navigate(address)
    assert (read(".row"), read("[aria-current]")) == ("Tbe old house stood by tbe sea", "will")

    firefox.find_element("id", "save").click()
    saved = Path("book.reviewed.jsonl").resolve()
    wait.until(lambda _: saved.exists() and saved.read_text().count("\n") == len(MARKS))
    assert sum("reviewed" in json.loads(row) for row in saved.read_text().splitlines()) == 2
    assert cli("apply", "book.txt", saved).stdout.startswith("Tbe old house stood")

    firefox.execute_script("localStorage.clear()")
    firefox.refresh()
    assert read("#count") == "0 of 6 checked"
    firefox.find_element("id", "file").send_keys(str(saved))
    wait.until(lambda _: read("#count") == "2 of 6 checked")
    assert read(".row") == "Tbe old house stood by tbe sea"
