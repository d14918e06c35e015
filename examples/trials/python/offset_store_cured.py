"""Books payments, and stores each offset itself. Usage: offset_store_cured.py FOLDER"""

import sys

from ledger import Ledger
from service import messages, subscribe

ledger = Ledger(sys.argv[1])

# The cure: the other thread still commits what is stored, but an offset is stored only after its booking.
with subscribe("payment-worker", {"enable.auto.offset.store": False}) as consumer:
    for message in messages(consumer):
        ledger.book(message)
        consumer.store_offsets(message)
