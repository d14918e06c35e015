"""Publishes a shop's outbox to the topic payments, and ends. Usage: relay_cured.py FOLDER"""

import json
import sys

from confluent_kafka import KafkaException, Producer
from outbox import Outbox
from service import CLUSTER


def raise_failure(error, _message):
    if error:
        raise KafkaException(error)


outbox = Outbox(sys.argv[1])
producer = Producer({**CLUSTER, "on_delivery": raise_failure})

for page in outbox.pages():
    for payment in page:
        producer.produce("payments", key=payment["account"], value=json.dumps(payment))
    # The cure: a page counts as sent once Kafka has it. After a crash it may be sent twice.
    producer.flush()
    outbox.mark_sent(page)
