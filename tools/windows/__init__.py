"""The Windows package, built on Debian and tried under wine. See docs/windows.md."""
