"""A backup for a phone, by a code that works only while the table's own screen shows it."""

import tempfile
from datetime import date
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kaitenban.backup.file import back_up
from kaitenban.system.problem import Problem
from kaitenban.web.credentials import same
from kaitenban.web.site import Site, message
from kaitenban_ui.language import _


class BackupDownload:
    """`/backup/CODE`."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.routes = [Route("/backup/{code}", self._download)]

    def _download(self, request: Request) -> Response:
        """The file. Not a coroutine, so Starlette runs it on a thread, as it reads the disk."""
        scene = self._site.running_scene()
        code = scene.appliance.backup_code if scene and scene.appliance else None
        if not (code and same(request.path_params["code"], code)):
            return message(404, _("This code is out of date. Scan the one on the table's screen."))
        try:
            with tempfile.TemporaryDirectory() as folder:
                for problem in back_up(self._site.data, file := Path(folder, "backup")):
                    raise problem
                content = file.read_bytes()
        except Problem:
            return message(503, _("That did not work. See “Check this table”."))
        named = f'attachment; filename="kaitenban-{date.today()}.sqlite3"'
        headers = {"content-disposition": named, "cache-control": "no-store"}
        return Response(content, 200, headers, "application/octet-stream")
