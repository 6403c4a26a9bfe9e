"""Copied into the package, where the launcher runs it. It alone knows how that is laid out."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    runtime = Path(sys.prefix)
    # The simulator's workers need a plain Python, and one that opens no console.
    sys.executable = sys._base_executable = str(runtime / "pythonw.exe")  # type: ignore[attr-defined]
    if (beside := runtime.parent / "data").is_dir() and not os.environ.get("DS_TRACKER_HOME"):
        os.environ["DS_TRACKER_HOME"] = str(beside)

    from tracker.__main__ import main

    sys.exit(main())
