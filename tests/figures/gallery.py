"""A small site that mounts figures as a lesson's page does, under the same strict policy."""

import json
import mimetypes
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from kavra_grader.figures import static_folders
from tests.support.site import ROOT

FOLDERS = {path.name: path for path in ROOT.glob("platform/*/*/static/*")} | static_folders()
FILES = {
    f"/static/{prefix}/{path.name}": path
    for prefix, folder in FOLDERS.items()
    for path in folder.iterdir()
}
SITE_SHEETS = [
    *("web/tokens", "web/base", "web/maths"),
    *("study/lesson", "study/questions", "answering/outcome"),
]
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
# Trusted Types make any use of innerHTML an error.
POLICY = "default-src 'self'; img-src data:; require-trusted-types-for 'script'"
# The figures are mounted while they are hidden, as in a step that is not yet open.
SCRIPT = """
for (const element of document.querySelectorAll("[data-figure]")) {
  const { default: mount } = await import(`/static/figures/${element.dataset.figure}/figure.js`);
  mount(element, JSON.parse(element.dataset.settings));
}
document.querySelector("main").hidden = false;
"""


def _page(figures, language):
    folders = dict.fromkeys(["shared", *(figure.name for figure in figures)])
    sheets = [*SITE_SHEETS, *(f"figures/{name}/figure" for name in folders)]
    links = "".join(f'<link rel="stylesheet" href="/static/{sheet}.css">' for sheet in sheets)
    body = "".join(
        f'<figure class="figure card"><p class="figure-title">{escape(figure.title)}</p>'
        f'<div data-figure="{figure.name}" data-settings="{escape(json.dumps(figure.settings))}">'
        "</div></figure>"
        for figure in figures
    )
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Figures</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,">{links}'
        f'<main hidden>{body}</main><script type="module" src="/page.js"></script>'
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path in FILES:
            body = FILES[self.path].read_bytes()
        elif self.path in self.server.pages:
            body = self.server.pages[self.path].encode()
        else:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(self.path)[0])
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Gallery(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {"/page.js": SCRIPT}
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def add(self, figures, language):
        path = f"/{len(self.pages)}.html"
        self.pages[path] = _page(figures, language)
        return path

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
