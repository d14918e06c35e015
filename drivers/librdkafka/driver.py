"""A remote control for one application on librdkafka. server/clients/child/protocol.ts lists its calls."""

import json
import os
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from confluent_kafka import Consumer, KafkaError, KafkaException, Producer, TopicPartition

Call = dict[str, Any]

# How soon the thread that takes delivery reports notices that its producer is closed.
REPORT_POLL_S = 0.01
METADATA_WAIT_S = 5

printing = threading.Lock()


def answer(call: Call, value: object = None, error: KafkaError | None = None) -> None:
    reply = {"id": call["id"], "value": value}
    if error is not None:
        # Negative codes are librdkafka's own, and no broker's.
        code = {"code": error.code()} if error.code() > 0 else {}
        reply["error"] = {"name": error.name(), "message": error.str(), **code}
    with printing:
        print(json.dumps(reply), flush=True)


def offsets(call: Call) -> list[TopicPartition]:
    return [TopicPartition(call["topic"], each["partition"], each["offset"]) for each in call["offsets"]]


def text(data: Any) -> str | None:
    return None if data is None else str(data, "utf-8")


class Driver:
    producer: Producer
    consumer: Consumer

    def __init__(self) -> None:
        self.closed = threading.Event()
        self.paused = False
        self.reporter: threading.Thread | None = None

    def serve(self, call: Call) -> None:
        try:
            if call["call"] == "send":
                self.send(call)
            else:
                answer(call, self.carry_out(call))
        except KafkaException as error:
            answer(call, error=error.args[0])
        except Exception:
            # It says nothing about Kafka, so the run must not go on.
            traceback.print_exc()
            os._exit(1)

    def carry_out(self, call: Call) -> object:
        match call["call"]:
            case "producer":
                self.open_producer(call)
            case "initTransactions":
                self.producer.init_transactions()
            case "metadata":
                return self.count_partitions(call["topic"])
            case "begin":
                self.producer.begin_transaction()
            case "sendOffsets":
                group = self.consumer.consumer_group_metadata()
                self.producer.send_offsets_to_transaction(offsets(call), group)
            case "commit":
                self.producer.commit_transaction()
            case "abort":
                self.producer.abort_transaction()
            case "consumer":
                self.subscribe(call)
            case "poll":
                return self.poll(call)
            case "commitOffsets":
                self.consumer.commit(offsets=offsets(call), asynchronous=False)
            case "seek":
                self.seek(offsets(call))
            case "resume":
                self.paused = False
                self.consumer.resume(self.consumer.assignment())
            case "close":
                self.close()
            case _:
                raise ValueError(f"Unknown call: {call}")
        return None

    def open_producer(self, call: Call) -> None:
        self.producer = Producer(call["config"])
        self.closed.clear()
        self.reporter = threading.Thread(target=self.take_reports)
        self.reporter.start()

    def count_partitions(self, topic: str) -> int | None:
        try:
            return len(self.producer.list_topics(topic, METADATA_WAIT_S).topics[topic].partitions)
        except KafkaException:
            # An application does not wait for a broker before it sends. Its sends then time out.
            return None

    def take_reports(self) -> None:
        while not self.closed.is_set():
            try:
                self.producer.poll(REPORT_POLL_S)
            except (KafkaException, SystemError):
                # A fatal error. Each send that it fails reports that by itself.
                continue

    def send(self, call: Call) -> None:
        outcomes: list[KafkaError | None] = []
        counting = threading.Lock()

        def delivered(error: KafkaError | None, _message: object = None) -> None:
            with counting:
                outcomes.append(error)
                if len(outcomes) == len(call["records"]):
                    answer(call, error=next((each for each in outcomes if each is not None), None))

        for record in call["records"]:
            try:
                self.producer.produce(call["topic"], on_delivery=delivered, **record)
            except KafkaException as error:
                delivered(error.args[0])
            except BufferError:
                delivered(KafkaError(KafkaError._QUEUE_FULL))

    def subscribe(self, call: Call) -> None:
        start_at = {position.partition: position.offset for position in offsets(call)}
        config = call["config"]
        cooperative = "cooperative-sticky" in config.values() or config.get("group.protocol") == "consumer"
        self.paused = call.get("paused", False)

        def assigned(consumer: Consumer, partitions: list[TopicPartition]) -> None:
            for partition in partitions:
                partition.offset = start_at.get(partition.partition, partition.offset)
            (consumer.incremental_assign if cooperative else consumer.assign)(partitions)
            # A partition stays paused while another member has it.
            (consumer.pause if self.paused else consumer.resume)(partitions)
            if partitions:
                start_at.clear()

        self.consumer = Consumer(config)
        self.consumer.subscribe([call["topic"]], on_assign=assigned)

    def seek(self, positions: list[TopicPartition]) -> None:
        owned = {each.partition for each in self.consumer.assignment()}
        for position in positions:
            if position.partition in owned:
                self.consumer.seek(position)

    def poll(self, call: Call) -> object:
        # Errors that are not fatal come as messages too, and the client recovers from them by itself.
        while (message := self.consumer.poll(call["ms"] / 1000)) is not None and (error := message.error()):
            # The client marks a consumer's fatal error by this code alone: `fatal()` is false for it.
            if error.code() == KafkaError._FATAL:
                raise KafkaException(error)
        records = [
            {
                "partition": each.partition(),
                "offset": each.offset(),
                "key": text(each.key()),
                "value": text(each.value()),
                "headers": {name: text(value) for name, value in dict(each.headers() or []).items()},
            }
            for each in ([] if message is None else [message])
        ]
        return {"records": records}

    def close(self) -> None:
        if hasattr(self, "consumer"):
            self.consumer.close()
            del self.consumer
        if self.reporter is not None:
            self.closed.set()
            self.reporter.join()
            self.reporter = None
            del self.producer


def main() -> None:
    driver = Driver()
    application = ThreadPoolExecutor(max_workers=1)
    for line in sys.stdin.buffer:
        call = json.loads(line)
        if call["call"] == "ping":
            answer(call)
        else:
            application.submit(driver.serve, call)
    # acklab has gone.
    os._exit(0)


if __name__ == "__main__":
    main()
