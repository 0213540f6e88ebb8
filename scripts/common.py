"""What the scripts share: where the project is, and its binary."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A player's own defaults must not change what the checks and benchmarks run.
for variable in ("WORDLAB_LISTS", "WORDLAB_HISTORY"):
    os.environ.pop(variable, None)


def build(*targets: str) -> Path:
    """Builds the release binary and any other cargo `targets`, unless WORDLAB names a binary."""
    if "WORDLAB" in os.environ and not targets:
        return Path(os.environ["WORDLAB"]).resolve()
    command = ["cargo", "build", "--quiet", "--release", "--bins", *targets]
    subprocess.run(command, cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "wordlab"
