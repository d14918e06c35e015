"""Sends five transfers with kafka-python, and reads them back. Usage: transfers.py [TOPIC]"""

import json
import os
import sys

from kafka import KafkaConsumer, KafkaProducer

topic = sys.argv[1] if len(sys.argv) > 1 else "transfers"
servers = os.environ["KAFKA_BOOTSTRAP_SERVERS"]

producer = KafkaProducer(bootstrap_servers=servers)
for transfer in range(1, 6):
    value = json.dumps({"transfer": transfer}).encode()
    producer.send(topic, key=b"account-0", value=value).get()
producer.close()

consumer = KafkaConsumer(
    topic, bootstrap_servers=servers, group_id=f"{topic}-ledger", auto_offset_reset="earliest"
)
for message in consumer:
    print("received", message.value.decode())
    if json.loads(message.value)["transfer"] == 5:
        break
consumer.close()
