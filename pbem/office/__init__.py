"""What a moderator does: a module for each kind of address, and the work that they share."""
