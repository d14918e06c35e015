"""Books payments, and commits each one by hand. Usage: commit_first.py FOLDER"""

import sys

from ledger import Ledger
from service import messages, subscribe

ledger = Ledger(sys.argv[1])

with subscribe("payment-worker", {"enable.auto.commit": False}) as consumer:
    for message in messages(consumer):
        # The bug: after a crash between these two lines, nobody gets the payment again.
        consumer.commit(message, asynchronous=False)
        ledger.book(message)
