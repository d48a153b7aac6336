"""Bytes to meaning: MIME, quotes, commands, names and the files that hosts save. Pure."""
