"""Asks the librdkafka inside confluent-kafka, through its C interface, so that no binding comes between."""
import ctypes
import json
import pathlib
import sys

import confluent_kafka

package = pathlib.Path(confluent_kafka.__file__).parent
[path] = [*package.parent.glob("confluent_kafka.libs/librdkafka*"), *package.glob(".dylibs/librdkafka*")]
rd = ctypes.CDLL(str(path))
libc = ctypes.CDLL(None)


class Pointer(ctypes.c_void_p):
    """A subclass stays a pointer when it is returned, where c_void_p would become an int."""


for function in (libc.fdopen, rd.rd_kafka_conf_new, rd.rd_kafka_new, rd.rd_kafka_conf):
    function.restype = Pointer

REPORTED = ["acks", "enable.idempotence", "transactional.id", "retries", "max.in.flight", "message.timeout.ms"]
FOR_CONSUMERS = ["enable.auto.commit", "enable.auto.offset.store", "isolation.level", "auto.offset.reset", "max.poll.interval.ms"]
# For each command, the kind of client and what is reported of it.
CLIENTS = {"start": (0, REPORTED), "consume": (1, FOR_CONSUMERS)}


def value_of(conf, key):
    text = ctypes.create_string_buffer(512)
    rd.rd_kafka_conf_get(conf, key.encode(), text, ctypes.byref(ctypes.c_size_t(len(text))))
    return text.value.decode()


def start(pairs, kind, reported):
    """What a client with these settings runs with, or why it is refused. It is given no broker."""
    error = ctypes.create_string_buffer(512)
    size = ctypes.c_size_t(len(error))
    conf = rd.rd_kafka_conf_new()
    # A topic setting, which makes the client check its default topic as it starts, and not at the first send.
    for key, value in [["log_level", "0"], ["partitioner", "random"], *pairs]:
        if rd.rd_kafka_conf_set(conf, key.encode(), value.encode(), error, size) != 0:
            return {"refused": error.value.decode()}
    client = rd.rd_kafka_new(kind, conf, error, size)
    if not client:
        return {"refused": error.value.decode()}
    running = {key: value_of(rd.rd_kafka_conf(client), key) for key in reported}
    rd.rd_kafka_destroy(client)
    return running


if sys.argv[1] == "properties":
    print(confluent_kafka.libversion()[0], flush=True)
    output = libc.fdopen(1, b"w")
    rd.rd_kafka_conf_properties_show(output)
    libc.fflush(output)
else:
    json.dump([start(pairs, *CLIENTS[sys.argv[1]]) for pairs in json.load(sys.stdin)], sys.stdout)
