"""What `make bench` measures. docs/performance.md has the figures and the method."""
