"""Publishes a shop's outbox to the topic payments, and ends. Usage: relay.py FOLDER"""

import json
import sys

from confluent_kafka import Producer
from outbox import Outbox
from service import CLUSTER

outbox = Outbox(sys.argv[1])
producer = Producer(CLUSTER)

for page in outbox.pages():
    for payment in page:
        producer.produce("payments", key=payment["account"], value=json.dumps(payment))
    # The bug: nothing waits for Kafka. What is still in the buffer when the process ends is gone.
    producer.poll(0)
    outbox.mark_sent(page)
