"""Double-click this on Windows: it opens dS Tracker with no console window."""

import ctypes
import subprocess
import sys
from pathlib import Path

# In both languages, since what chooses between them may be what is missing.
FAILED = (
    "dS Tracker не запускается. Если он открыт из архива, распакуйте архив целиком.\n\n"
    "dS Tracker cannot start. If you opened it inside a zip, unpack all of it first.\n\n{}"
)
ERROR_IN_FRONT = 0x10010

try:
    import run

    if run.is_done("venv") and run.is_done("packages"):
        run.open_without_console(sys.argv[1:])
    else:  # there is progress to show, so it gets a console until that is over
        python = Path(sys.executable).with_name("python.exe")
        subprocess.Popen([str(python), run.__file__, *sys.argv[1:]])
except Exception as error:
    ctypes.windll.user32.MessageBoxW(None, FAILED.format(error), "dS Tracker", ERROR_IN_FRONT)
    sys.exit(1)
