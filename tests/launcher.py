"""Start `pittari` by forking a process that has done its first imports.

Starting Python is most of what a small command costs. Each command still gets a process of its own,
and ends as the real one does. Run as a script, this file is the process that forks.
"""

import json
import os
import subprocess
import sys


class Launcher:
    def __init__(self, folder):
        self._outputs = [str(folder / name) for name in ("stdout", "stderr")]
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def run(self, arguments, folder):
        """Give the exit status, the output and the remarks."""
        request = [arguments, str(folder), dict(os.environ), self._outputs]
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        status, texts = int(self._process.stdout.readline()), []
        for path in self._outputs:
            with open(path, encoding="utf-8") as file:
                texts.append(file.read())
        return status, *texts

    def close(self):
        self._process.communicate()


def become(arguments, folder, environment, outputs):
    sys.argv[1:] = arguments
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, path in enumerate([os.devnull, *outputs]):
        with open(path, "wb" if number else "rb") as file:
            os.dup2(file.fileno(), number)


def serve():
    from pittari import Chess, Packing, Result, load  # noqa: F401
    from pittari.cli.main import as_process

    while request := sys.stdin.buffer.readline():
        if not (child := os.fork()):
            become(*json.loads(request))
            as_process()
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    serve()
