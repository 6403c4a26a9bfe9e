"""Fight files, scripts, rosters, the library and settings."""
