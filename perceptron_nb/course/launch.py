"""Copying the lessons to a student's folder, and opening them in JupyterLab."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import quote

from perceptron_nb.base.files import write_whole
from perceptron_nb.base.messages import InputError

START = "00-start.ipynb"
IN_CHECKOUT = Path("notebooks")


def shipped_lessons() -> Path:
    """The notebooks: inside the package once it is installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def lessons_here() -> Path:
    """A teacher's checkout may have lessons of its own."""
    return IN_CHECKOUT if notebooks_in(IN_CHECKOUT) else shipped_lessons()


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks under a folder, relative to it, without Jupyter's hidden checkpoints."""
    found = (path.relative_to(folder) for path in folder.rglob("*.ipynb"))
    return sorted(path for path in found if not any(part.startswith(".") for part in path.parts))


def copy_lessons(folder: Path) -> tuple[int, int]:
    """Copy the lessons that the folder lacks, and never touch one it has. Gives (copied, kept)."""
    source, copied = shipped_lessons(), 0
    names = notebooks_in(source)
    try:
        for name in names:
            target = folder / name
            if not os.path.lexists(target):
                write_whole(target, (source / name).read_bytes())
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
