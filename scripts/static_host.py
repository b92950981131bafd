"""A plain static host on a loopback port, with the site under a sub-path and no special headers."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/club/lone-general/"
READY, WHOLE = "body[data-ready]", "body[data-whole]"
"""On the shell: Python is ready; everything is kept for use offline."""


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH)) if SUB_PATH in path else ""

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256  # a service worker asks for every file at once


class StaticHost:
    """Its folder and handler can be changed as it runs. It starts again on the same port."""

    def __init__(self, folder, handler=Handler):
        self.folder, self.handler, self.port, self._server = folder, handler, 0, None

    def start(self):
        if self._server:
            return self
        self._server = _Server(("127.0.0.1", self.port), self._handle)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def _handle(self, *request):
        return self.handler(*request, directory=str(self.folder))

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
