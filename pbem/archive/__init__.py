"""A game as static pages, an mbox and JSON."""
