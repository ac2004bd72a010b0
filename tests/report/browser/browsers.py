"""Starts a real browser, with no window and no use of the network."""

import os
import shutil

import pytest


def start_browser(name):
    from selenium import webdriver

    if name == "chromium":
        browser, program, helper = webdriver.Chrome, "chromium", "chromedriver"
        options, service = webdriver.ChromeOptions(), webdriver.ChromeService
        for flag in [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-quic",
            "--disable-smooth-scrolling",
            *["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0),
        ]:
            options.add_argument(flag)
    else:
        browser, program, helper = webdriver.Firefox, "firefox-esr", "geckodriver"
        options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService
        options.set_preference("general.smoothScroll", False)
        if not shutil.which(helper):
            pytest.skip("Firefox needs geckodriver")
    assert shutil.which(helper), f"install {helper}"  # or Selenium would try to download one
    options.add_argument("--headless")
    options.binary_location, options.enable_bidi = shutil.which(program) or "", True
    return browser(options=options, service=service(shutil.which(helper)))
