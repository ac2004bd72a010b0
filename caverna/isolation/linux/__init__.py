"""The fork server and /proc, which make isolation faster on Linux."""
