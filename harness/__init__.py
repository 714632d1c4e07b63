"""Drives the real app in real browsers, for the tests, the benchmarks and the scripts."""
