"""The menus: before a match, over it, and after it."""
