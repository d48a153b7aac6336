"""SQLite, through sqlite-utils. All SQL is here."""
