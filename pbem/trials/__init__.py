"""Scenarios and simulation: the engine and the command reader, without mail."""
