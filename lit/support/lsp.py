"""A small client of the Language Server Protocol, which edits files as an editor would."""

import json
import subprocess
import threading
from pathlib import Path
from typing import Any, Callable

Json = dict[str, Any]

CAPABILITIES = {
    # Columns then count bytes, as they do in Clang's diagnostics.
    "general": {"positionEncodings": ["utf-8"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


class Editor:
    """A running server. It is killed after `seconds`, so that a hang fails the test."""

    def __init__(self, program: Path, root: Path, seconds: float = 600) -> None:
        # The developer's own clangd settings must not reach a test.
        command = [str(program), "--background-index=false", "--enable-config=false", "--log=error"]
        self.server = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.watchdog = threading.Timer(seconds, self.server.kill)
        self.watchdog.daemon = True
        self.watchdog.start()
        self.texts: dict[Path, str] = {}
        self.serial = 0
        self.request("initialize", rootUri=root.as_uri(), capabilities=CAPABILITIES)
        self.send(method="initialized", params={})

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.server.kill()
        self.server.communicate()

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, wanted: Callable[[Json], bool]) -> Json:
        assert self.server.stdout
        while header := self.server.stdout.readline():
            self.server.stdout.readline()
            message: Json = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
            if wanted(message):
                return message
        raise ConnectionError(f"the server ended with status {self.server.wait()}")

    def request(self, method: str, **params: Any) -> Any:
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        return self.wait_for(lambda message: message.get("id") == self.serial and "method" not in message)["result"]

    def show(self, file: Path, text: str) -> list[Json]:
        """Opens the file with this text, or changes it to this text, and gives its diagnostics."""
        self.serial += 1
        document = {"uri": file.as_uri(), "version": self.serial}
        if file in self.texts:
            self.send(method="textDocument/didChange",
                      params={"textDocument": document, "contentChanges": [{"text": text}], "wantDiagnostics": True})
        else:
            self.send(method="textDocument/didOpen",
                      params={"textDocument": {**document, "languageId": "cpp", "text": text}})
        self.texts[file] = text
        message = self.wait_for(lambda message: message.get("method") == "textDocument/publishDiagnostics"
                                and message["params"].get("version") == self.serial)
        return list(message["params"]["diagnostics"])

    def open(self, file: Path) -> list[Json]:
        return self.show(file, file.read_bytes().decode(errors="replace"))

    def quick_fixes(self, file: Path, diagnostic: Json) -> list[Json]:
        actions = self.request("textDocument/codeAction", textDocument={"uri": file.as_uri()},
                               range=diagnostic["range"], context={"diagnostics": [diagnostic]})
        return [action for action in actions if action["kind"] == "quickfix" and "edit" in action]

    def apply(self, file: Path, action: Json) -> list[Json]:
        text = self.texts[file].encode()
        lines = text.splitlines(keepends=True)

        def offset(position: Json) -> int:
            return sum(map(len, lines[:position["line"]])) + int(position["character"])

        (edits,) = action["edit"]["changes"].values()
        for edit in reversed(sorted(edits, key=lambda edit: offset(edit["range"]["start"]))):
            start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
            text = text[:start] + edit["newText"].encode() + text[end:]
        return self.show(file, text.decode())
