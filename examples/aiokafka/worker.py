"""Books each transfer that aiokafka reads. Usage: worker.py [safest]"""

import asyncio
import os
import sys

from aiokafka import AIOKafkaConsumer
from aiokafka.errors import KafkaError


async def main(topic, servers, safest):
    settings = {"bootstrap_servers": servers, "group_id": f"{topic}-ledger"}
    if safest:
        consumer = AIOKafkaConsumer(topic, **settings, enable_auto_commit=False, auto_offset_reset="earliest")
    else:
        consumer = AIOKafkaConsumer(topic, **settings)
    async with consumer:
        async for message in consumer:
            await asyncio.sleep(int(os.environ.get("BOOKING_MS", "0")) / 1000)
            print("booked", message.value.decode(), flush=True)
            if safest:
                try:
                    await consumer.commit()
                except KafkaError as error:
                    print(error, file=sys.stderr)


asyncio.run(main(os.environ.get("TOPIC", "transfers"), os.environ["KAFKA_BOOTSTRAP_SERVERS"], "safest" in sys.argv))
