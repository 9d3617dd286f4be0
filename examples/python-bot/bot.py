"""A bot's whole backend. Call `reply` from any chat library, or run this file and type."""

import json
import os
import sys
from urllib.parse import quote
from urllib.request import Request, urlopen

URL = os.environ.get("BACCARAT_URL", "http://localhost:8080")
HEADERS = {"Authorization": f"Bearer {os.environ.get('BACCARAT_TOKEN', '')}"}


def reply(channel: str, author: str, text: str, **fields: str) -> str:
    """What to post, or "" for nothing. `fields` takes `message_id`, and a casino table's `name`."""
    if author == os.environ.get("BOT_ID") or not text.strip():
        return ""
    body = json.dumps({"text": text, "author": author, **fields}).encode()
    url = f"{URL}/v1/chats/{quote(channel, safe='')}?format=text&quiet=true"
    with urlopen(Request(url, body, HEADERS), timeout=15) as answer:
        return str(answer.read().decode())


if __name__ == "__main__":
    for line in sys.stdin:
        if message := reply("terminal", "you", line):
            print(message, flush=True)
