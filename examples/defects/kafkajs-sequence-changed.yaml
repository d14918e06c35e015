version: 1
title: The retry of an idempotent producer gets a new sequence number
producer: { enable.idempotence: true }
application: { messages: 2, awaitEachSend: false }
faults:
  - { kind: lose-ack, message: 1 }
expect:
  log: { lost: [2], duplicated: [1] }
