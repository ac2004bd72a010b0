"""Colours. Each has a contrast of at least 3:1 on both black and white."""

COLOURS = {
    "grey": "#808080",
    "red": "#ff0000",
    "green": "#00875f",
    "yellow": "#af8700",
    "blue": "#5f5fff",
    "magenta": "#d75fd7",
    "cyan": "#0087af",
    "orange": "#d75f00",
}

STYLES = {
    **COLOURS,
    "default": "",
    "figure": "bold",
    "title": "bold",
    "banner": "bold reverse",
    "label": COLOURS["grey"],
    "key": f"bold {COLOURS['cyan']}",
    "selected": "reverse",
    "trail": f"bold {COLOURS['magenta']}",
    "marked": "underline",
}
