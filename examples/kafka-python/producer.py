"""Sends five transfers with kafka-python, whose defaults are its safest. Usage: producer.py [overlap]"""

import json
import os
import sys
import time

from kafka import KafkaProducer

topic = os.environ.get("TOPIC", "transfers")
producer = KafkaProducer(bootstrap_servers=os.environ["KAFKA_BOOTSTRAP_SERVERS"])

sends = []
for transfer in range(1, 6):
    value = json.dumps({"transfer": transfer}).encode()
    sends.append(producer.send(topic, key=b"account-0", value=value))
    if "overlap" in sys.argv and transfer > 1:
        time.sleep(0.1)
    else:
        producer.flush()
producer.close()

for transfer, sent in enumerate(sends, 1):
    print(f"transfer {transfer}: {'acknowledged' if sent.succeeded() else sent.exception}")
