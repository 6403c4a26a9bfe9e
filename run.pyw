"""Double-click this on Windows: it opens dS Tracker with no console window."""

import subprocess
import sys
from pathlib import Path

import run

if not run.is_done("packages"):
    # The first start has progress to show, so it does get a console.
    python = Path(sys.executable).with_name("python.exe")
    subprocess.Popen([python, run.__file__, *sys.argv[1:]])
else:
    command = [run.PYTHON.with_name("pythonw.exe"), "-P", "-m", "tracker", *sys.argv[1:]]
    subprocess.Popen(command, env=run.environment())
