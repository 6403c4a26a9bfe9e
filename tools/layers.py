"""import-linter, which has no `python -m` of its own."""

import sys

from importlinter.cli import lint_imports

sys.exit(lint_imports())
