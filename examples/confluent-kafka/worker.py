"""Books each transfer that confluent-kafka reads. Usage: worker.py [safest]"""

import os
import sys
import time

from confluent_kafka import Consumer, KafkaException

topic = os.environ.get("TOPIC", "transfers")
safest = "safest" in sys.argv

settings = {"bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"], "group.id": f"{topic}-ledger"}
if safest:
    settings |= {"enable.auto.commit": False, "auto.offset.reset": "earliest"}
consumer = Consumer(settings)
consumer.subscribe([topic])

while True:
    message = consumer.poll(1)
    if message is None:
        continue
    if message.error():
        print(message.error(), file=sys.stderr)
        continue
    time.sleep(int(os.environ.get("BOOKING_MS", "0")) / 1000)
    print("booked", message.value().decode(), flush=True)
    if safest:
        try:
            consumer.commit(message, asynchronous=False)
        except KafkaException as error:
            print(error, file=sys.stderr)
