#!/usr/bin/env python3
"""Redo what shows a default run: the README's sample, output/*st-openers.csv and docs/report.png.

The picture needs Chromium, on PATH or in the CHROMIUM environment variable.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, build


def replace_sample(summary: str) -> None:
    """The sample is the README's first block of text."""
    readme = ROOT / "README.md"
    block = re.compile(r"^```text\n.*?^```", re.M | re.S)
    text, count = block.subn(lambda _: f"```text\n{summary}```", readme.read_text("utf-8"), 1)
    if count == 0:
        sys.exit("README.md has no block of text for the sample")
    readme.write_text(text, "utf-8", newline="\n")


def photograph(page: Path) -> None:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        sys.exit("docs/report.png needs Chromium: put it on PATH, or name it in CHROMIUM")
    options = ["--headless", "--hide-scrollbars", "--no-first-run", "--window-size=1120,1000"]
    for feature in ("gpu", "quic", "background-networking", "component-update", "sync"):
        options.append(f"--disable-{feature}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--no-sandbox")
    options += [f"--user-data-dir={page.parent}/profile", f"--screenshot={ROOT}/docs/report.png"]
    subprocess.run([chromium, *options, page.as_uri()], check=True, capture_output=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [str(build()), "rank-openers", "--quiet"]
        replace_sample(subprocess.check_output(command, cwd=folder, encoding="utf-8"))
        for name in ("output/best-openers.csv", "output/worst-openers.csv"):
            shutil.copyfile(Path(folder, name), ROOT / name)
        photograph(Path(folder, "output/report.html"))


if __name__ == "__main__":
    main()
