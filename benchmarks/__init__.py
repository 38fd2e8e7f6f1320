"""Measurements of the unmodified bot over loopback sockets: python -m benchmarks"""
