"""Sends five transfers with aiokafka. Usage: producer.py [safest] [overlap]"""

import asyncio
import json
import os
import sys

from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError


async def send(producer, topic, transfer):
    value = json.dumps({"transfer": transfer}).encode()
    try:
        await producer.send_and_wait(topic, key=b"account-0", value=value)
        print(f"transfer {transfer}: acknowledged")
    except KafkaError as error:
        print(f"transfer {transfer}: {error!r}")


async def main(topic, servers):
    if "safest" in sys.argv:
        producer = AIOKafkaProducer(bootstrap_servers=servers, enable_idempotence=True)
    else:
        producer = AIOKafkaProducer(bootstrap_servers=servers)
    async with producer:
        sends = []
        for transfer in range(1, 6):
            sends.append(asyncio.create_task(send(producer, topic, transfer)))
            await (asyncio.sleep(0.1) if "overlap" in sys.argv and transfer > 1 else sends[-1])
        await asyncio.gather(*sends)


asyncio.run(main(os.environ.get("TOPIC", "transfers"), os.environ["KAFKA_BOOTSTRAP_SERVERS"]))
