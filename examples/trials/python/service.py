"""What the workers share: the cluster's address, and a poll loop that ends on SIGTERM."""

import os
import signal
import sys
import threading
from contextlib import closing

from confluent_kafka import Consumer, KafkaException

CLUSTER = {"bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"]}


def subscribe(group, settings):
    consumer = Consumer({**CLUSTER, "group.id": group, "auto.offset.reset": "earliest", **settings})
    consumer.subscribe(["payments"])
    return closing(consumer)


def messages(consumer):
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    while not stopping.is_set():
        message = consumer.poll(0.1)
        if message is None:
            continue
        if not message.error():
            yield message
        elif message.error().fatal():
            raise KafkaException(message.error())
        else:
            print(message.error(), file=sys.stderr)
