"""Colab, Binder and nbgitpuller links for the notebooks of a git repository."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from perceptron_nb.base.messages import InputError

BINDER = "https://mybinder.org/v2"
COLAB = "https://colab.research.google.com/github"


@dataclass(frozen=True)
class Repository:
    host: str
    path: str  # owner/name
    branch: str | None  # None for the default branch

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    def colab(self, notebook: str) -> str | None:
        """Colab opens files only from GitHub."""
        return f"{COLAB}/{self._on_github('blob/', notebook)}" if self.host == "github.com" else None

    def raw(self, file: str) -> str:
        """A file's own bytes, on GitHub."""
        return f"https://raw.githubusercontent.com/{self._on_github('', file)}"

    def _on_github(self, view: str, file: str) -> str:
        return quote(f"{self.path}/{view}{self.branch or 'HEAD'}/{file}")

    def binder(self, notebook: str) -> str:
        """Opens the notebook in the full JupyterLab view on Binder."""
        return f"{self._image()}?urlpath={quote(f'lab/tree/{notebook}')}"

    def nbgitpuller(self, notebook: str, hub: str | None = None) -> str:
        """Pulls the repository and opens the notebook: on a JupyterHub, or else on Binder."""
        query = {"repo": self.url, "urlpath": f"lab/tree/{self.path.rsplit('/', 1)[-1]}/{notebook}"}
        pull = "git-pull?" + urlencode(
            query | ({"branch": self.branch} if self.branch else {}), quote_via=quote
        )
        if hub is None:
            return f"{self._image()}?urlpath={quote(pull, safe='')}"
        if not re.match(r"https?://[^/\s]", hub):
            raise InputError("cli.hub", given=hub)
        root = re.sub(r"(?<!/)/(hub|user)(/.*)?$", "", hub).rstrip("/")  # as copied from the address bar
        return f"{root}/hub/user-redirect/{pull}"

    def _image(self) -> str:
        ref = quote(self.branch or "HEAD", safe="")
        if self.host == "github.com":
            return f"{BINDER}/gh/{self.path}/{ref}"
        if self.host == "gitlab.com":
            return f"{BINDER}/gl/{quote(self.path, safe='')}/{ref}"
        return f"{BINDER}/git/{quote(self.url, safe='')}/{ref}"


def repository(address: str | None, branch: str | None = None) -> Repository:
    """The repository at a web, SSH or OWNER/NAME address; with none, this checkout's remote."""
    if address is None:
        remotes = _git("remote").split()
        if not remotes:
            raise InputError("cli.no_remote")
        remote = "origin" if "origin" in remotes else remotes[0]
        address = _git("config", f"remote.{remote}.url")
        upstream = _git("rev-parse", "--abbrev-ref", "@{upstream}")
        if branch is None and upstream.startswith(f"{remote}/"):  # only a pushed branch can be opened
            branch = upstream.removeprefix(f"{remote}/")
    if re.fullmatch(r"[\w-]+/[\w.-]+", address):
        address = f"https://github.com/{address}"
    elif re.match(r"([\w.-]+@)?[\w-]+(\.[\w-]+)+[:/]", address):
        address = "ssh://" + address.replace(":", "/", 1)
    url = urlsplit(address)
    # A remote's address may hold a password or a token. Only its host and path go into a link.
    host = url.netloc.rpartition("@")[2] if url.scheme in ("http", "https") else url.hostname or ""
    host, path = host.lower().removeprefix("www."), url.path.strip("/").removesuffix(".git")
    if host == "github.com" and (page := re.fullmatch(r"([^/]+/[^/]+)/tree/(.+)", path)):
        path, branch = page[1], branch or page[2]
    if url.scheme == "file" or not host or not path or (host == "github.com" and path.count("/") != 1):
        raise InputError("cli.address")
    return Repository(host, path, branch)


def repository_if_any(address: str | None, branch: str | None) -> Repository | None:
    """An address that is given must be right. A checkout need not have a remote that can be linked to."""
    try:
        return repository(address, branch)
    except InputError:
        if address:
            raise
        return None


def current_branch() -> str | None:
    return _git("branch", "--show-current") or None


def in_a_clone() -> bool:
    """Whether this folder is in a clone of the course, from whose remote the library can be installed."""
    top = _git("rev-parse", "--show-toplevel")
    return bool(top) and Path(top, "perceptron_nb").is_dir()


def _git(*arguments: str) -> str:
    """What git prints, or nothing if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", check=True)
    except (OSError, subprocess.CalledProcessError):
        return ""
    return done.stdout.strip()
