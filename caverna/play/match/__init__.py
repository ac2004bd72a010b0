"""The parts of a match on screen: its seats, pace, undo, animation, minimap, navigator and par."""
