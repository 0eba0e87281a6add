"""What runs inside Pyodide. `worker.js` calls these with text, and gets JSON."""

import json

from kaarttafel.table.host import Host
from kaarttafel.table.presenter import present
from kaarttafel.widgets.qr import qr_rows


def table(request: str, public_url: str) -> str:
    return json.dumps(present(json.loads(request), Host(public_url=public_url, qr=qr_rows)))


def share(path: str, public_url: str) -> str:
    return json.dumps({"address": public_url + path, "qr": qr_rows(public_url + path)} if public_url else {})
