version: 1
title: When one message times out, an idempotent producer stores another one twice
client: librdkafka
topic: { partitions: 2 }
producer: { enable.idempotence: true, retries: 100, delivery.timeout.ms: 8000 }
application: { messages: 2, keys: 0, awaitEachSend: false, intervalMs: 5000 }
faults:
  - { kind: reject, message: 1, times: 100, error: REQUEST_TIMED_OUT }
  - { kind: fail-after-write, message: 2, times: 100, error: REQUEST_TIMED_OUT }
expect:
  log: { duplicated: [2], failed: [1], writtenDespiteError: [2] }
