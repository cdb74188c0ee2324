"""Copying the lessons to a student's folder, and opening them in JupyterLab."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError
from perceptron_nb.course.contents import Course


def copy_lessons(course: Course, folder: Path) -> tuple[int, int]:
    """Copy the files that the folder lacks, and never touch one it has. Gives (copied, kept)."""
    names, copied = [*course.pages, *course.data], 0
    try:
        for name in names:
            if not os.path.lexists(folder / name):
                write_whole(folder / name, course.content(name))
                copied += 1
    except OSError as error:
        raise InputError("cli.folder", folder=folder, reason=error.strerror) from None
    return copied, len(names) - copied


def open_lab(folder: Path, first: str, browser: bool, port: int | None) -> None:
    """Serve the folder on loopback, behind a token, until the user stops the server."""
    from jupyterlab.labapp import LabApp

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this Python's kernel, even if Anaconda registered another
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder.resolve(),
        "ServerApp.open_browser": browser,
        "LabApp.open_browser": browser,
        "ServerApp.allow_root": True,  # containers and some WSL set-ups have no other user
        "LabApp.default_url": f"/lab/tree/{quote(first)}",
        "ServerApp.default_url": f"/lab/tree/{quote(first)}",
        "LabApp.extension_manager": "readonly",  # the default one asks the internet
        **({} if port is None else {"ServerApp.port": port}),
    }
    server = LabApp.initialize_server(argv=[f"--{name}={value}" for name, value in options.items()])
    identity = server.identity_provider
    if not identity.auth_enabled:  # the user's own Jupyter settings may have switched the token off
        identity.token, identity.token_generated = secrets.token_hex(24), True
    server.web_app.settings["page_config_hook"] = _without_announcements
    server.start()


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """No prompt about Jupyter news over the first lesson, and no check for updates."""
    announcements = "@jupyterlab/apputils-extension:announcements"
    return {**page, "disabledExtensions": [*page.get("disabledExtensions", ()), announcements]}
