"""Where the `caverna` command starts. It imports little, since it may have to restart Python."""

import gc
import os
import sys


def main() -> None:
    if _plays_an_agent_here(sys.argv[1:]):
        _restart_with_fixed_hashes()
    gc.disable()  # until the plugins are loaded: importing makes no garbage worth looking for
    from caverna.cli.main import main as run_command

    run_command()


def _plays_an_agent_here(words: list[str]) -> bool:
    names_an_agent = any(word.startswith(("--agent", "--opponent")) for word in words)
    return names_an_agent and words[0] in ("run", "play", "menu")


def _restart_with_fixed_hashes() -> None:
    """The order of a set of strings depends on a number that Python draws as it starts.

    An agent that walks such a set would play differently each time, whatever the match's seed.
    Tournaments give their agents the same number.
    """
    arguments = sys.argv[1:]
    is_our_process = sys.orig_argv[-len(arguments) :] == arguments  # and not a notebook's, say
    if os.environ.get("PYTHONHASHSEED") == "0" or not is_our_process:
        return
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":  # it cannot replace a process, so this one waits for a child
        import signal

        from caverna.isolation.portable.windows_job import Job

        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)  # the child gets them too
        sys.exit(Job(with_descendants=False).start(command, hears_ctrl_c=True).wait())
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()
