"""Runs agents in processes of their own, and holds them to their limits.

On the referee's side, `referee` plays a match through one `proxy` for each seat. The proxy borrows
a `launcher`, which starts the agent, and `process` charges it for each answer. `portable` and
`linux` are the two kinds of launcher. On the agent's side, `host` runs a Python agent.
"""
