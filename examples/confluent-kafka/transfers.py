"""Sends five transfers with confluent-kafka, and reads them back. Usage: transfers.py [TOPIC]"""

import json
import os
import sys

from confluent_kafka import Consumer, KafkaException, Producer

topic = sys.argv[1] if len(sys.argv) > 1 else "transfers"
cluster = {"bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"]}


def raise_failure(error, _message):
    if error:
        raise KafkaException(error)


producer = Producer(cluster)
for transfer in range(1, 6):
    value = json.dumps({"transfer": transfer})
    producer.produce(topic, key="account-0", value=value, on_delivery=raise_failure)
    producer.flush()

consumer = Consumer({**cluster, "group.id": f"{topic}-ledger", "auto.offset.reset": "earliest"})
consumer.subscribe([topic])
while True:
    message = consumer.poll()
    raise_failure(message.error(), message)
    print("received", message.value().decode())
    if json.loads(message.value())["transfer"] == 5:
        break
consumer.close()
