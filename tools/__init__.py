"""For maintainers: benchmarks and generated docs. Not installed."""
