"""Measures the figures of docs/performance.md. bench/report runs this package."""
