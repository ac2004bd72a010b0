"""A new Python that hosts one agent: python -m caverna.isolation.portable.new_host FOLDER FILE.

The referee creates the FILE when time has run out, since Windows has no signal to send.
"""

import gc
import os
import sys
import threading
import time
import traceback
from pathlib import Path

from caverna.agents.crash import agents_frames
from caverna.isolation import host
from caverna.isolation.usage import SECONDS_UNWATCHED


def _show_stack_when_asked(request: str, agent_thread: int) -> None:
    while not os.path.exists(request):
        time.sleep(SECONDS_UNWATCHED)
    frames = agents_frames(traceback.extract_stack(sys._current_frames()[agent_thread]))
    os.write(2, "".join(traceback.format_list(frames)).encode(errors="backslashreplace"))
    os._exit(1)


def main(folder: str, request: str) -> None:
    gc.freeze()  # or the agent would pay for searching what has been imported
    os.chdir(Path(folder).parent)  # the folder may still hold the last agent's files
    inbox, outbox = os.dup(0), os.dup(1)
    asked = request, threading.get_ident()
    threading.Thread(target=_show_stack_when_asked, args=asked, daemon=True).start()
    host.serve(inbox, outbox, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
