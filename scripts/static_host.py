"""A plain static host on a loopback port, with the site under a sub-path and no special headers."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/club/lone-general/"
READY, WHOLE = "body[data-ready]", "body[data-whole]"
"""On the shell: Python is ready; everything is kept for use offline."""


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH)) if SUB_PATH in path else ""

    def log_message(self, *_):
        pass


class StaticHost:
    """It can be stopped, and started again on the same port, with the same or another folder."""

    def __init__(self, folder, handler=Handler):
        self.folder, self.handler, self.port, self._server = folder, handler, 0, None

    def start(self):
        handler = partial(self.handler, directory=str(self.folder))
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
