"""Errors, files, threads, logging, systemd and HTTP requests."""
