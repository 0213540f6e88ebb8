#!/usr/bin/env python3
"""Drive report.html in headless Chromium: search, sort, keyboard, no errors and no requests.

Chromium is found on PATH, or in the CHROMIUM environment variable.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from common import build

HEBREW = ["שלום", "עולם", "ספרם", "ילדה", "מלכה", "חלום", "דלתם", "ארצה"]
ODD_NAME = "<img src=x onerror=alert(1)>&.txt"


def rank(wordlab: Path, out: Path, *options: str | Path) -> list[dict[str, str]]:
    command = [wordlab, "rank-openers", "--quiet", "--out", out, *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    with (out / "openers.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def visit(browser: Browser, out: Path, faults: list[str]) -> Page:
    url = (out / "report.html").as_uri()
    page = browser.new_page(viewport={"width": 1200, "height": 900})
    page.on("console", lambda message: faults.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: faults.append(f"error: {error}"))
    page.on("request", lambda request: faults.append(request.url) if request.url != url else None)
    page.goto(url)
    return page


def check_table(page: Page, rows: list[dict[str, str]]) -> None:
    first_word = page.locator("tbody tr:first-child td:nth-child(2)")
    expect(first_word).to_have_text(rows[0]["word"])
    expect(page.locator("svg")).to_have_count(4)

    by_worst_case = sorted(rows, key=lambda row: int(row["worst_case"]))
    page.get_by_role("button", name="Worst case").focus()
    page.keyboard.press("Enter")
    expect(first_word).to_have_text(by_worst_case[0]["word"])
    page.keyboard.press("Enter")
    expect(first_word).to_have_text(max(rows, key=lambda row: int(row["worst_case"]))["word"])

    row = rows[len(rows) // 3]
    page.get_by_label("How good is my word?").fill(f" {row['word'].upper()} ")
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("#verdict")).to_contain_text(f"is number {int(row['rank']):,} of")
    expect(page.locator("#verdict")).to_contain_text(f"{float(row['entropy_bits']):.3f}")
    page.locator("#search").fill("<b>")
    expect(page.locator("#verdict")).to_contain_text("No opener")
    page.locator("#search").fill("")


def check_phone(page: Page, faults: list[str]) -> None:
    page.set_viewport_size({"width": 360, "height": 740})
    if page.evaluate("document.documentElement.scrollWidth") > 360:
        faults.append("the page is wider than a phone")


def check_classic(browser: Browser, wordlab: Path, out: Path, faults: list[str]) -> None:
    rows = rank(wordlab, out, "--lists", "classic")
    if (out / "report.html").stat().st_size >= 1_500_000:
        faults.append("the page is over 1.5 MB")
    page = visit(browser, out, faults)
    expect(page.locator("h1")).to_contain_text(rows[0]["word"])
    expect(page.locator("#changes")).to_have_count(0)
    page.get_by_role("button", name="Next").click()
    expect(page.locator("tbody tr:first-child")).to_contain_text(rows[25]["word"])
    page.get_by_role("button", name="Previous").click()
    check_table(page, rows)
    check_phone(page, faults)


def check_hebrew_rerun(browser: Browser, wordlab: Path, out: Path, faults: list[str]) -> None:
    out.mkdir()
    words = out / ODD_NAME
    for count in (len(HEBREW) - 1, len(HEBREW)):
        words.write_text("\n".join(HEBREW[:count]), encoding="utf-8")
        rows = rank(wordlab, out, "--words", words)
    page = visit(browser, out, faults)
    expect(page.locator("#changes")).to_contain_text(HEBREW[-1])
    expect(page.locator("footer")).to_contain_text(ODD_NAME)
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator(".tiles").first).to_have_css("direction", "rtl")
    check_table(page, rows)
    check_phone(page, faults)


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("no Chromium: put it on PATH, or name it in CHROMIUM")
    wordlab = build()
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        check_classic(browser, wordlab, Path(folder, "classic"), faults)
        check_hebrew_rerun(browser, wordlab, Path(folder, "hebrew"), faults)
    print("\n".join(faults) or "report.html works")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
