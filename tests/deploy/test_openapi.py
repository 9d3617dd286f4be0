"""Generated requests, valid and not, get no 500 and no reply outside the served document."""

import subprocess
import sys
from pathlib import Path

import pytest

from stack import clean_environment, free_port, solver

HERE = Path(__file__).parent


@pytest.mark.parametrize("document", ["/openapi.json", "/openapi-text.json"])
def test_every_reply_is_within_the_schema(tmp_path, document):
    settings = {"BACCARAT_STORE": f"sqlite:{tmp_path}/baccarat.db", "BACCARAT_RATE_LIMIT": "0"}
    with solver(tmp_path, "127.0.0.1", free_port(), settings) as service:
        url, replies = f"http://{service.host}:{service.port}", tmp_path / "replies"
        command = [Path(sys.executable).with_name("schemathesis")]
        command += ["--config-file", HERE / "schemathesis.toml", "run", url + document]
        environment = clean_environment() | {
            "PYTHONPATH": str(HERE),
            "SERVICE_URL": url,
            "DOCUMENT": document,
            "REPLIES_FILE": str(replies),
        }
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)
        paths = service.call("GET", document).json["paths"]

    seen = {tuple(line.split()) for line in replies.read_text().splitlines()}
    operations = {(method.upper(), path) for path in paths for method in paths[path]}
    assert operations <= {(method, path) for method, path, status in seen if status[0] == "2"}
    for kind in ("/v1/sessions/", "/v1/casino/shoes/"):
        statuses = {status for _, path, status in seen if path.startswith(kind)}
        assert statuses >= {"200", "204", "404", "409", "412", "422"}
