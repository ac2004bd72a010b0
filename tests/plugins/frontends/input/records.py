"""Input records as the Windows console gives them."""

from prompt_toolkit.win32_types import INPUT_RECORD

VIRTUAL_KEYS = {"left": 0x25, "right": 0x27, "shift": 0x10}


def down(key, *, code=None, state=0, is_down=True):
    record = INPUT_RECORD(EventType=1)
    event = record.Event.KeyEvent
    event.KeyDown, event.RepeatCount, event.ControlKeyState = is_down, 1, state
    event.VirtualKeyCode = code or VIRTUAL_KEYS.get(key) or ord(key.upper())
    event.uChar.UnicodeChar = "\0" if key in VIRTUAL_KEYS else key
    return record


def up(key, **details):
    return down(key, is_down=False, **details)


def tap(key, **details):
    return [down(key, **details), up(key, **details)]


def mouse(position, *, buttons=0, flags=0):
    record = INPUT_RECORD(EventType=2)
    event = record.Event.MouseEvent
    event.MousePosition.X, event.MousePosition.Y = position
    event.ButtonState, event.EventFlags = buttons, flags
    return record
