"""Books payments, with librdkafka's defaults. Usage: offset_store.py FOLDER"""

import sys

from ledger import Ledger
from service import messages, subscribe

ledger = Ledger(sys.argv[1])

# The bug: poll() stores a message's offset as it hands the message over. Every five seconds another
# thread commits what is stored, also in the middle of a booking.
with subscribe("payment-worker", {}) as consumer:
    for message in messages(consumer):
        ledger.book(message)
