"""Writes a receipt for each payment to the topic receipts, exactly once."""

import faulthandler
import json
import os

from confluent_kafka import Producer, TopicPartition
from service import CLUSTER, messages, subscribe

# An instance keeps its name over a restart, as a pod of a StatefulSet does. So if an error ends this
# process, its successor aborts the open transaction and goes on from the last commit.
name = "receipt-writer-" + os.environ.get("ACKLAB_INSTANCE", "1")
producer = Producer({**CLUSTER, "transactional.id": name, "transaction.timeout.ms": 10_000, "linger.ms": 50})
producer.init_transactions()

with subscribe("receipt-writer", {"enable.auto.commit": False}) as consumer:
    for message in messages(consumer):
        receipt = {**json.loads(message.value()), "status": "paid"}
        # A watchdog. Once a broker has gone, librdkafka can hang in a transaction, whatever its time-outs:
        # https://github.com/confluentinc/librdkafka/issues/5511
        faulthandler.dump_traceback_later(5, exit=True)
        # The cure: receipt and offset are one transaction. A flush alone would still allow a second receipt.
        producer.begin_transaction()
        producer.produce("receipts", key=message.key(), value=json.dumps(receipt))
        offset = TopicPartition(message.topic(), message.partition(), message.offset() + 1)
        producer.send_offsets_to_transaction([offset], consumer.consumer_group_metadata())
        producer.commit_transaction()
        faulthandler.cancel_dump_traceback_later()
