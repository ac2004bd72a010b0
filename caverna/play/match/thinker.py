"""Lets an agent think on a thread of its own, so that the screen stays alive."""

import threading
from concurrent.futures import Future, wait
from queue import SimpleQueue

from caverna.agents.marks import marked_cells
from caverna.engine.controller import Controller, Observation

Question = tuple[Observation, "Future[object]"]


class Thinker:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._questions: SimpleQueue[Question | None] = SimpleQueue()
        # Not a pool: a pool's threads are waited for at exit, and an agent may never finish.
        threading.Thread(target=self._work, daemon=True).start()

    def ask(self, observation: Observation, patience: float | None) -> "Future[object]":
        """Start on the question, and give it `patience` seconds: most answers come at once."""
        answer: Future[object] = Future()
        self._questions.put((observation, answer))
        wait([answer], patience)
        return answer

    def close(self) -> None:
        self._questions.put(None)
        self._controller.close()

    def _work(self) -> None:
        while question := self._questions.get():
            observation, answer = question
            try:
                action = self._controller.act(observation)
                observation.mark(marked_cells(observation))
            except BaseException as error:
                answer.set_exception(error)
            else:
                answer.set_result(action)
