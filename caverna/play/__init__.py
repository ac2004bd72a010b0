"""The flow of play: menus, matches and replays, as screens that neither draw nor read keys."""
