"""The benchmark that `make bench` runs; see docs/performance.md."""
