"""The table that outbox.sql makes."""

import sqlite3
import time
from pathlib import Path


class Outbox:
    def __init__(self, folder):
        self.database = sqlite3.connect(Path(folder, "shop.db"))
        self.database.row_factory = sqlite3.Row

    def pages(self):
        """Five unsent payments at a time, until there are none."""
        unsent = "select id, account, amount from outbox where not sent order by id limit 5"
        while page := [dict(row) for row in self.database.execute(unsent)]:
            yield page
            time.sleep(0.25)  # Leaves the database to the shop for a moment.

    def mark_sent(self, page):
        with self.database:
            self.database.executemany("update outbox set sent = 1 where id = :id", page)
        print("sent payments", *(payment["id"] for payment in page), flush=True)
