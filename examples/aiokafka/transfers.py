"""Sends five transfers with aiokafka, and reads them back. Usage: transfers.py [TOPIC]"""

import asyncio
import json
import os
import sys

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer


async def main(topic, servers):
    async with AIOKafkaProducer(bootstrap_servers=servers) as producer:
        for transfer in range(1, 6):
            value = json.dumps({"transfer": transfer}).encode()
            await producer.send_and_wait(topic, key=b"account-0", value=value)

    async with AIOKafkaConsumer(
        topic, bootstrap_servers=servers, group_id=f"{topic}-ledger", auto_offset_reset="earliest"
    ) as consumer:
        async for message in consumer:
            print("received", message.value.decode())
            if json.loads(message.value)["transfer"] == 5:
                break


topic = sys.argv[1] if len(sys.argv) > 1 else "transfers"
asyncio.run(main(topic, os.environ["KAFKA_BOOTSTRAP_SERVERS"]))
