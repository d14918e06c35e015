"""Sends five transfers with confluent-kafka. Usage: producer.py [safest] [overlap]"""

import json
import os
import sys
import time
from functools import partial

from confluent_kafka import Producer

topic = os.environ.get("TOPIC", "transfers")
servers = os.environ["KAFKA_BOOTSTRAP_SERVERS"]

if "safest" in sys.argv:
    producer = Producer({"bootstrap.servers": servers, "enable.idempotence": True})
else:
    producer = Producer({"bootstrap.servers": servers})


def report(transfer, error, _message):
    print(f"transfer {transfer}: {error or 'acknowledged'}")


for transfer in range(1, 6):
    value = json.dumps({"transfer": transfer})
    producer.produce(topic, key="account-0", value=value, on_delivery=partial(report, transfer))
    if "overlap" in sys.argv and transfer > 1:
        time.sleep(0.1)
    else:
        producer.flush()
producer.flush()
