"""Writes a receipt for each payment to the topic receipts."""

import json

from confluent_kafka import Producer
from service import CLUSTER, messages, subscribe

producer = Producer({**CLUSTER, "enable.idempotence": True, "linger.ms": 50})

with subscribe("receipt-writer", {"enable.auto.commit": False}) as consumer:
    for message in messages(consumer):
        receipt = {**json.loads(message.value()), "status": "paid"}
        # The bug: produce() only fills a buffer, so the commit can reach Kafka before the receipt does.
        producer.produce("receipts", key=message.key(), value=json.dumps(receipt))
        consumer.commit(message, asynchronous=False)
        producer.poll(0)

producer.flush()
