version: 1
title: A later send overtakes a retry of an idempotent producer
producer: { enable.idempotence: true, retry.backoff.ms: 2000 }
application: { messages: 2, awaitEachSend: false, intervalMs: 500 }
faults:
  - { kind: reject, message: 1, error: NOT_ENOUGH_REPLICAS }
expect:
  log: { reordered: [1] }
