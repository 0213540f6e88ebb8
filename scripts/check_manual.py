#!/usr/bin/env python3
"""Follow the manual's links, and run its commands, each page in an empty folder.

Blocks marked `sh` are run. Those marked `bash` build the project, take long or need other tools.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from common import ROOT, build


def broken_links(page: Path) -> list[str]:
    def is_there(file: str, anchor: str) -> bool:
        target = page.parent / file if file else page
        if not anchor or not target.exists():
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
        return anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]

    links = re.findall(r"\]\(([^:#)]*)#?([\w-]*)\)", page.read_text("utf-8"))
    return [f"{file}#{anchor}" for file, anchor in links if not is_there(file, anchor)]


def main() -> int:
    environment = {**os.environ, "PATH": f"{build().parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = failures = 0
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("d*/*.md")]):
        for link in broken_links(page):
            failures += 1
            print(f"{page.name}: nothing is at {link}")
        with tempfile.TemporaryDirectory() as folder:
            for block in re.findall(r"^```sh\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
                done = subprocess.run(
                    ["bash", "-eo", "pipefail", "-c", block],
                    cwd=folder,
                    env=environment,
                    input=b"",
                    capture_output=True,
                )
                blocks += 1
                if done.returncode != 0:
                    failures += 1
                    print(f"{page.name}:\n{block}{done.stderr.decode()}")
    print(f"{blocks} blocks of the manual run, {failures} failing")
    return 1 if failures or not blocks else 0


if __name__ == "__main__":
    sys.exit(main())
