"""The programs that pbem is measured beside."""
