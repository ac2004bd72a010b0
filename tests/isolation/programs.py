"""Small `exec:` programs, written in Python so that every system can run them."""

import os
import sys
from contextlib import closing, contextmanager, suppress
from textwrap import dedent, indent

import psutil

from caverna.isolation.launcher_pool import borrowed_launcher
from caverna.isolation.limits import Limits
from caverna.isolation.process import AgentProcess

PYTHON = f'exec:"{sys.executable}" -S'
PROGRAM = """
import mmap, os, signal, subprocess, sys, threading, time

def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass

def in_child(work, *arguments):
    if (pid := os.fork()) == 0:
        work(*arguments)
        os._exit(0)
    return pid

def python(source, **options):
    return subprocess.Popen([sys.executable, "-S", "-c", source], **options)

answer = os.getpid()
{start}
for turn, _ in enumerate(sys.stdin, start=-1):
    if turn >= 0:
{turn}
    os.write(1, b'{{"action": %a}}\\n' % answer)
"""


@contextmanager
def agent(turn="pass", *, start="", **limits):
    """A started program that runs `turn` before each answer. It answers with `answer`."""
    source = PROGRAM.format(start=dedent(start), turn=indent(dedent(turn), " " * 8))
    with borrowed_launcher() as launcher, launcher.empty_folder() as folder:
        process = AgentProcess(
            launcher,
            folder=folder,
            command=[sys.executable, "-S", "-c", source],
            limits=Limits(**limits),
            log=lambda data: print(data.decode(), end=""),
        )
        with closing(process):
            process.pid, process.scratch = ask(process), launcher.scratch
            yield process


def ask(process):
    process.send({})
    return process.receive()["action"]


def alive(pid, noted_in=None):
    """Windows soon gives a number to a new process, so mind when the number was written down."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        is_new = os.name == "nt" and noted_in and process.create_time() > noted_in.stat().st_mtime
        return not is_new and process.status() != psutil.STATUS_ZOMBIE
    return False
