"""The referee's end of an agent's three pipes. Nothing that the agent does can block it."""

import contextlib
import os
import select
from collections import deque
from collections.abc import Callable

from caverna.isolation.protocol import MAX_LINE, Message, reply_after_text, split_reply

_CHUNK = 1 << 16
_MAX_REPLIES_AHEAD = 10_000


class AgentPipes:
    def __init__(self, log: Callable[[bytes], None], control: int) -> None:
        self.replies: deque[Message] = deque()
        self.unsent = self._partial_line = b""
        self._log, self._control = log, control
        self._was_full = self._replies_follow_text = False
        self._after_text: Message | None = None
        their_inbox, self._inbox = os.pipe()
        outbox, their_outbox = os.pipe()
        printed, their_printed = os.pipe()
        self.theirs = (their_inbox, their_outbox, their_printed)
        """For the caller to pass on and to close."""
        self._open = {self._inbox, outbox, printed}
        self._readers = {outbox: self._take_output, printed: log}
        self._poll = select.poll()
        for descriptor in self._open:
            os.set_blocking(descriptor, False)
        # In this order, all that was printed before a reply is read together with the reply.
        for descriptor in (outbox, printed, control):
            self._poll.register(descriptor, select.POLLIN)

    def write(self, data: bytes = b"") -> None:
        """What the pipe does not take at once is written by `pump`."""
        if data:
            self._after_text = None
        data = self.unsent + data
        try:
            self.unsent = data[os.write(self._inbox, data) :]
        except BlockingIOError:
            self.unsent = data
        except BrokenPipeError:
            self.unsent = b""
        if self.unsent:
            self._poll.register(self._inbox, select.POLLOUT)
        elif self._was_full:
            self._poll.unregister(self._inbox)
        self._was_full = bool(self.unsent)

    def pump(self, milliseconds: float | None) -> bool:
        """Wait for a pipe to be ready, and serve it. Tells whether the control socket has news."""
        news = False
        for descriptor, _ in self._poll.poll(milliseconds):
            if descriptor in self._readers:
                self._read(descriptor)
            elif descriptor == self._control:
                news = True
            else:
                self.write()
        return news

    def accept_reply_after_text(self) -> None:
        """For an agent that gave no other. From then on, such replies count at once."""
        if self._after_text and not self.replies:
            self.replies.append(self._after_text)
            self._after_text, self._replies_follow_text = None, True

    def close_input(self) -> None:
        self._close(self._inbox)

    def drain(self) -> None:
        """Read what an agent that has ended left behind."""
        for descriptor in list(self._readers):
            # Bounded, since where a descendant can escape it may still be writing.
            for _ in range(MAX_LINE // _CHUNK):
                if not self._read(descriptor):
                    break
        if self._partial_line:
            self._take_output(b"\n")

    def close(self) -> None:
        while self._open:
            os.close(self._open.pop())

    def _read(self, descriptor: int) -> bool:
        try:
            data = os.read(descriptor, _CHUNK)
        except BlockingIOError:
            return False
        if data:
            self._readers[descriptor](data)
        else:
            del self._readers[descriptor]
            self._close(descriptor)
        return bool(data)

    def _take_output(self, data: bytes) -> None:
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        if len(self._partial_line) > MAX_LINE:
            self._log(self._partial_line)
            self._partial_line = b""
        for line in lines:
            printed, reply = split_reply(line)
            if printed:
                self._log(printed)
                if self._replies_follow_text:
                    reply = reply_after_text(printed)
                else:
                    self._after_text = reply_after_text(printed) or self._after_text
            if reply and len(self.replies) < _MAX_REPLIES_AHEAD:
                self.replies.append(reply)

    def _close(self, descriptor: int) -> None:
        if descriptor in self._open:
            self._open.remove(descriptor)
            with contextlib.suppress(KeyError):
                self._poll.unregister(descriptor)
            os.close(descriptor)
