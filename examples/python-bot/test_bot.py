"""Runs the bot against the binary at BACCARAT_BIN."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

HERE = Path(__file__).parent
SOURCE = (HERE / "bot.py").read_text()


class BotTest(unittest.TestCase):
    def start_service(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        command = [os.environ["BACCARAT_BIN"], "--listen=127.0.0.1:0", "--api-tokens=secret"]
        service = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        self.enterContext(service)
        self.addCleanup(service.terminate)
        for line in service.stderr:
            if found := re.search(r"listening on (http://\S+)", line):
                return found[1]
        self.fail("the service did not start")

    def load_reply(self, source):
        self.enterContext(patch.dict(os.environ, self.settings()))
        bot = {}
        exec(source, bot)
        return bot["reply"]

    def settings(self):
        return {"BACCARAT_URL": self.start_service(), "BACCARAT_TOKEN": "secret", "BOT_ID": "bot"}

    def test_plays_the_worked_example_and_posts_nothing_for_chatter(self):
        typed = "AB3CD7 dvi rj parallel serial\nlol\n\n25-5000 red\nsolved\n"
        printed = subprocess.check_output(
            [sys.executable, HERE / "bot.py"], input=typed, env=self.settings(), text=True
        )
        asked, bet, solved = printed.strip().split("\n\n")
        self.assertIn("the table limits and the deck's color", asked)
        self.assertIn("Put one $25 chip on Player", bet)
        self.assertIn("The module is disarmed.", solved)

    def test_tells_authors_apart_and_skips_its_own_messages(self):
        reply = self.load_reply(SOURCE)
        reply("#a/b", "ann", "AB3CD7 dvi rj parallel serial 25-5000 red")
        self.assertEqual(reply("#a/b", "bot", "solved"), "")
        struck = reply("#a/b", "ann", "struck", message_id="1")
        self.assertIn("Recorded a strike", struck)
        self.assertEqual(reply("#a/b", "ann", "struck", message_id="1"), struck)
        self.assertIn("Say yes or no.", reply("#a/b", "ben", "struck"))

    def test_plays_a_casino_table_with_only_its_path_changed(self):
        reply = self.load_reply(SOURCE.replace("/v1/chats/", "/v1/casino/chats/"))
        self.assertIn("田中 has $25 on Tie", reply("#a/b", "1", "25 on tie", name="田中"))
        self.assertIn("ben has $5 on Player Pair", reply("#a/b", "ben", "pp 5"))
        self.assertEqual(reply("#a/b", "ben", "what a deal"), "")
        dealt = reply("#a/b", "ben", "deal", message_id="1")
        self.assertRegex(dealt, r"田中 (won \$200|lost \$25) ")
        self.assertEqual(reply("#a/b", "ben", "deal", message_id="1"), dealt)
        self.assertRegex(reply("#a/b", "1", "standings"), r"ben (up \$55|down \$5)[;.]")

    def test_the_docs_show_this_file(self):
        page = (HERE / "../../docs/chat.md").read_text()
        self.assertIn(SOURCE, page)
