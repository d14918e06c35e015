"""Books each transfer that kafka-python reads. Usage: worker.py [safest]"""

import os
import sys
import time

from kafka import KafkaConsumer
from kafka.errors import KafkaError

topic = os.environ.get("TOPIC", "transfers")
safest = "safest" in sys.argv

settings = {"bootstrap_servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"], "group_id": f"{topic}-ledger"}
if safest:
    consumer = KafkaConsumer(topic, **settings, enable_auto_commit=False, auto_offset_reset="earliest")
else:
    consumer = KafkaConsumer(topic, **settings)

for message in consumer:
    time.sleep(int(os.environ.get("BOOKING_MS", "0")) / 1000)
    print("booked", message.value.decode(), flush=True)
    if safest:
        try:
            consumer.commit()
        except KafkaError as error:
            print(error, file=sys.stderr)
