"""A child of the studio's server reads a question as a line of JSON, and answers likewise."""

import gc
import json
import os
import sys
import threading
import traceback
from queue import SimpleQueue

from pittari.errors import MemoryLimitError, PittariError, StoppedError
from pittari.studio.question import Json, Question
from pittari.studio.verbs import VERBS
from pittari.words import printable

STOP = b"stop\n"
END = b"\0"
"""This follows the last line of an answer."""


def _write(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)


def _tell(news: Json) -> None:
    _write(json.dumps(news, separators=(",", ":")).encode() + b"\n")


def _listen(questions: SimpleQueue[Question]) -> None:
    cancel = threading.Event()
    for line in sys.stdin.buffer:
        if line == STOP:
            cancel.set()
        elif line.endswith(b"\n"):
            cancel = threading.Event()
            questions.put(Question(json.loads(line), _tell, cancel))
    os._exit(0)  # The server is gone, however it went.


def _answer(question: Question) -> None:
    try:
        VERBS[question["verb"]](question)
    except StoppedError:
        pass
    except MemoryLimitError as error:
        _tell({"error": str(error), "limit": True})
    except PittariError as error:
        _tell({"error": str(error)})
    except MemoryError:
        _tell({"error": "out of memory"})
    except Exception as error:
        print(*map(printable, traceback.format_exc().splitlines()), sep="\n", file=sys.stderr)
        _tell({"error": f"the studio could not do that ({type(error).__name__}: {error})"})


def _main() -> None:
    gc.set_threshold(200_000)
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=[questions], daemon=True).start()
    while True:
        _answer(questions.get())
        _write(END)


if __name__ == "__main__":
    _main()
