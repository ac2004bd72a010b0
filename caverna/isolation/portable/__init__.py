"""Starts each agent as a new process, with the standard library and psutil, on any system."""
