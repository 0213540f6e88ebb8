#!/usr/bin/env python3
"""Run the manual's commands, each page in an empty folder.

Blocks marked `sh` are run. Those marked `bash` build the project, take long or need other tools.
"""

import os
import re
import subprocess
import sys
import tempfile

from common import ROOT, build


def main() -> int:
    environment = {**os.environ, "PATH": f"{build().parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = failures = 0
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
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
