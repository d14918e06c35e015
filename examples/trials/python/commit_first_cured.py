"""Books payments, and commits each one by hand. Usage: commit_first_cured.py FOLDER"""

import sys

from ledger import Ledger
from service import messages, subscribe

ledger = Ledger(sys.argv[1])

with subscribe("payment-worker", {"enable.auto.commit": False}) as consumer:
    for message in messages(consumer):
        # The cure: after a crash between these two lines the payment comes again, and the ledger knows it.
        ledger.book(message)
        consumer.commit(message, asynchronous=False)
