"""The pipes to one `meniscus serve`. app/serve_command.cpp is the other end.

The program holds all the state, and each reply names its request. So Ctrl+C may strike anywhere here: what is left of
an earlier exchange is skipped. Arrays go through a file in memory, which is made anew for each call.
"""

import contextlib
import ctypes
import json
import math
import mmap
import os
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Sequence
from typing import IO, Any

import numpy as np

from ._errors import InputError, RunError, warn
from ._program import failure, mismatch, pass_on_warnings, program
from ._progress import Progress
from ._values import Table

#: Raise it, here and in app/serve_command.cpp, with every change to the requests or their answers.
_PROTOCOL = 1
#: Smaller arrays are copied, as each mapping holds one of the few files that a process may have open.
_LEAST_MAPPED_BYTES = 32_000_000


_CLOSED = "The simulation is closed. Make a new one."
_LIBC = ctypes.CDLL(None, use_errno=True)


def _file_in_memory() -> int:
    """As os.memfd_create, which conda's builds of Python lack."""
    close_on_exec = 1
    descriptor: int = _LIBC.memfd_create(b"meniscus", close_on_exec)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return descriptor


def _end(process: "subprocess.Popen[bytes]", printed: IO[bytes], owner: int, lock: threading.Lock) -> None:
    if os.getpid() == owner:
        process.kill()
        with lock, process, printed:  # after any call of another thread has ended
            pass


class Link:
    """Starts the program, which ends with this object or with Python."""

    def __init__(self) -> None:
        path = program()
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115
        # In a session of its own, Ctrl+C doesn't reach it.
        self._process = subprocess.Popen(
            [path, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._printed, start_new_session=True
        )
        self._owner, self._lock = os.getpid(), threading.Lock()
        self.close = weakref.finalize(self, _end, self._process, self._printed, self._owner, self._lock)
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin.fileno(), self._process.stdout
        self._asked = self._answered = 0
        if self._replies.readline().strip() != b'{"protocol":%d}' % _PROTOCOL:
            self.close()
            raise mismatch(path, "is of another build")

    def printed(self) -> str:
        """All that the program has written to standard error."""
        return os.pread(self._printed.fileno(), 1 << 20, 0).decode(errors="replace")

    def open(self, **request: object) -> str:
        """Makes the simulation, and returns its device's name."""
        try:
            device: str = self.call("open", folder=os.getcwd(), **request)
            pass_on_warnings(self.printed())
        except BaseException:
            self.close()
            raise
        return device

    def call(self, name: str, **request: object) -> Any:
        """Returns the result, or raises the program's error."""
        if os.getpid() != self._owner:
            raise RunError("The simulation belongs to another process. Make one in each worker.")
        with self._lock:
            if not self.close.alive:
                raise RunError(_CLOSED)
            try:
                reply = self._exchange({"call": name, **request})
            except KeyboardInterrupt:
                if name != "open":
                    self._exchange({"call": "now"})  # any request stops a run
                raise
        if "refusal" in reply:
            raise InputError(reply["refusal"])
        if "failure" in reply:
            raise RunError(reply["failure"])
        return reply["result"]

    def call_with_arrays(self, name: str, given: Sequence[memoryview] = (), **request: object) -> Table:
        """Hands the program these bytes, and returns the arrays that it gives."""
        memory = _file_in_memory()
        try:
            with open(memory, "wb", closefd=False) as file:
                file.writelines(given)
            index = self.call(name, memory=f"/proc/{os.getpid()}/fd/{memory}", **request)
            size = os.fstat(memory).st_size if index else 0
            whole = (
                mmap.mmap(memory, size, access=mmap.ACCESS_COPY)
                if size >= _LEAST_MAPPED_BYTES
                else bytearray(os.pread(memory, size, 0))
            )
        finally:
            # While the program may yet open it, its number must not pass to another file.
            if self._answered == self._asked or self._process.poll() is not None:
                os.close(memory)
        return {
            key: np.frombuffer(whole, at["type"].lower(), math.prod(at["shape"]), at["offset"]).reshape(at["shape"])
            for key, at in index.items()
        }

    def _exchange(self, request: dict[str, object]) -> dict[str, Any]:
        self._asked += 1
        unsent = memoryview(b"\n%b\n" % _encoded({"id": self._asked, **request}))
        with contextlib.suppress(BrokenPipeError):
            while unsent:
                unsent = unsent[os.write(self._requests, unsent) :]
        progress = Progress()
        try:
            while self._answered != self._asked:
                reply = self._next_reply()
                self._answered = reply.get("id", self._answered)
                if "progress" in reply:
                    progress.show(reply["progress"])
                for message in reply.get("warnings", ()):
                    warn(message)
        finally:
            progress.clear()
        return reply

    def _next_reply(self) -> dict[str, Any]:
        line = self._replies.readline()
        if not line:
            raise RunError(str(failure(self._process.wait(), self.printed())) if self.close.alive else _CLOSED)
        try:
            reply = json.loads(line)
        except ValueError:  # Ctrl+C has taken its start
            return {}
        return reply if isinstance(reply, dict) else {}


def _encoded(request: dict[str, object]) -> bytes:
    try:
        return json.dumps(request, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"A name or a path is not UTF-8 ({error}). Rename it.") from None
