"""A class on a real JupyterHub, on loopback: python -m benchmarks.hub [STUDENTS]

Each student starts a server, pulls the course with nbgitpuller, runs lesson 1, and takes the first
100 frames of each stepper, as a browser would. The peer is one student alone. Then each edits the
lesson and pulls an update.
It needs `pip install jupyterhub nbgitpuller`, and configurable-http-proxy on the path. Linux only.
"""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

import nbformat
import psutil
import requests
import websocket

from tests.lab import free_port, wait_until

LESSON = "notebooks/th/01-perceptron.ipynb"
EDIT, UPDATE = "my own notes", "the teacher's update"


class Student:
    def __init__(self, name, port, token):
        self.name, self.hub, self.server = (
            name,
            f"http://127.0.0.1:{port}/hub/api",
            f"127.0.0.1:{port}/user/{name}",
        )
        self.web = requests.Session()
        self.web.trust_env, self.web.headers["Authorization"] = False, f"token {token}"

    def call(self, method, address, **options):
        reply = self.web.request(
            method, address if "://" in address else f"http://{self.server}/{address}", **options
        )
        reply.raise_for_status()
        return reply

    def start(self):
        self.call("POST", f"{self.hub}/users/{self.name}")
        self.call("POST", f"{self.hub}/users/{self.name}/server")
        wait_until(lambda: self.call("GET", f"{self.hub}/users/{self.name}").json()["server"], 600)

    def pull(self, repository):
        query = {"repo": repository.as_uri(), "branch": "main", "targetpath": "course"}
        log = self.call("GET", "git-pull/api", params=query).text
        assert '"finished"' in log, log
        self.book = nbformat.from_dict(self.call("GET", f"api/contents/course/{LESSON}").json()["content"])
        nbformat.validate(self.book)

    def send(self, kind, **content):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": self.name, "version": "5.3"}
        message = {
            "header": header,
            "parent_header": {},
            "metadata": {},
            "content": content,
            "channel": "shell",
        }
        self.socket.send(json.dumps(message))

    def receive(self):
        """A message, and its buffer if it has one."""
        raw = self.socket.recv()
        if isinstance(raw, str):
            return json.loads(raw), None
        start, end = (int.from_bytes(raw[at : at + 4]) for at in (4, 8))
        return json.loads(raw[start:end]), raw[end:]

    def run(self):
        session = {"path": f"course/{LESSON}", "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.call("POST", "api/sessions", json=session).json()["kernel"]["id"]
        self.socket = websocket.create_connection(
            f"ws://{self.server}/api/kernels/{kernel}/channels",
            header={"Authorization": self.web.headers["Authorization"]},
            http_no_proxy=["127.0.0.1"],
            timeout=600,
        )
        self.stages = []
        for cell in (cell for cell in self.book.cells if cell.cell_type == "code"):
            self.send("execute_request", code=cell.source, silent=False)
            cell.outputs, waiting = [], {"execute_reply", "idle"}
            while waiting:
                message = self.receive()[0]
                kind, content = message["header"]["msg_type"], message["content"]
                assert kind != "error", content
                if message["parent_header"].get("msg_type") == "execute_request":
                    waiting -= {kind, content.get("execution_state")}
                if kind in ("stream", "display_data", "execute_result"):
                    cell.outputs.append(nbformat.v4.output_from_msg(message))
                if kind == "comm_open" and (setup := content["data"]["state"].get("setup")):
                    self.stages.append((setup["channel"], min(setup["scene"]["last"] + 1, 100)))

    def scroll(self):
        for channel, count in self.stages:
            wishes = [["", k, False] for k in range(count)]
            ask = {"kind": "frames", "view": "v", "version": 0, "ask": 1, "wishes": wishes, "seen": 0}
            self.send("comm_msg", comm_id=channel, data={"method": "custom", "content": ask})
            while count:
                message, packed = self.receive()
                if packed and message["content"]["data"].get("content", {}).get("kind") == "frames":
                    count -= len(json.loads(zlib.decompress(packed)))

    def edit(self):
        """Save the lesson with its new outputs, as JupyterLab would, and with one cell changed."""
        [cell for cell in self.book.cells if cell.cell_type == "code"][-1].source += f"\n# {EDIT}"
        self.call("PUT", f"api/contents/course/{LESSON}", json={"type": "notebook", "content": self.book})


def git(folder, *words):
    subprocess.run(
        ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words], cwd=folder, check=True
    )


def start_hub(home, port, token):
    scopes = ["admin:users", "admin:servers", "access:servers"]
    settings = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{port}",
            "hub_bind_url": f"http://127.0.0.1:{free_port()}",
            "authenticator_class": "null",
            "spawner_class": "simple",
            "services": [{"name": "class", "api_token": token}],
            "load_roles": [{"name": "class", "scopes": scopes, "services": ["class"]}],
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://127.0.0.1:{free_port()}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{home}/{{username}}"},
        "Spawner": {
            "args": ["--allow-root"],
            "http_timeout": 600,
            "start_timeout": 600,
            "env_keep": ["PATH"],
        },
    }
    (home / "hub.json").write_text(json.dumps(settings), "utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with (home / "hub.log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterhub", "-f", "hub.json"]
        return psutil.Popen(command, cwd=home, env={**os.environ, "PATH": path}, stdout=log, stderr=log)


def megabytes(hub):
    """Memory with each shared page counted once."""
    return sum(process.memory_full_info().pss for process in [hub, *hub.children(recursive=True)]) / 2**20


def lecture(students, repository, hub):
    before, busy = megabytes(hub), psutil.cpu_times()
    for name, *arguments in (["start"], ["pull", repository], ["run"], ["scroll"]):

        def timed(student, name=name, arguments=arguments):
            start = time.perf_counter()
            getattr(student, name)(*arguments)
            return time.perf_counter() - start

        with ThreadPoolExecutor(len(students)) as pool:
            seconds = list(pool.map(timed, students))
        print(f"  {name:7} median {median(seconds):5.1f} s, slowest {max(seconds):5.1f} s", flush=True)
    now = psutil.cpu_times()
    spent, memory = now.user + now.system - busy.user - busy.system, megabytes(hub) - before
    print(f"  each student: {memory / len(students):.0f} MB, {spent / len(students):.1f} processor seconds")


def main(count=20):
    with tempfile.TemporaryDirectory() as folder:
        home, port, token = Path(folder), free_port(), secrets.token_hex(16)
        shutil.copytree(
            Path(__file__).parents[1] / "notebooks", (repository := home / "course") / "notebooks"
        )
        for words in ("init -qb main", "add .", "commit -qm course"):
            git(repository, *words.split())
        hub, (alone, *students) = (
            start_hub(home, port, token),
            (Student(f"s{i}", port, token) for i in range(count + 1)),
        )
        try:
            wait_until(lambda: b"JupyterHub is now running" in (home / "hub.log").read_bytes())
            print(f"The hub and its proxy: {megabytes(hub):.0f} MB\nOne student alone")
            lecture([alone], repository, hub)
            print(f"{count} students at once, on {os.cpu_count()} cores")
            lecture(students, repository, hub)
            book = nbformat.read(repository / LESSON, 4)
            book.cells[0].source += f"\n\n{UPDATE}"
            [cell for cell in book.cells if cell.cell_type == "code"][
                -1
            ].source += "\n# on the student's line"
            book.cells.insert(3, nbformat.v4.new_markdown_cell(UPDATE))
            nbformat.write(book, repository / LESSON)
            git(repository, "commit", "-qam", "update")
            for student in students:
                student.edit()
                student.pull(repository)
                text = "\n".join(cell.source for cell in student.book.cells)
                assert EDIT in text and UPDATE in text
            print(
                f"After an update, all {count} have a valid notebook with their own edit and the teacher's."
            )
        except BaseException:
            print((home / "hub.log").read_text("utf-8")[-3000:])
            raise
        finally:
            for process in [*hub.children(recursive=True), hub]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
