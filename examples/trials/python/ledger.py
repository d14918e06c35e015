"""Bookings in SQLite. The payment's id is the primary key, so a second delivery books nothing."""

import json
import sqlite3
import time
from pathlib import Path


class Ledger:
    def __init__(self, folder):
        self.database = sqlite3.connect(Path(folder, "ledger.db"), isolation_level=None)
        self.database.executescript("""
            pragma journal_mode = wal;
            create table if not exists bookings (id integer primary key, account text, amount integer);
        """)

    def book(self, message):
        payment = json.loads(message.value())
        time.sleep(0.1)  # Stands for a call to the bank.
        insert = "insert into bookings values (:id, :account, :amount) on conflict do nothing"
        is_new = self.database.execute(insert, payment).rowcount == 1
        print("booked" if is_new else "already booked:", "payment", payment["id"], flush=True)
