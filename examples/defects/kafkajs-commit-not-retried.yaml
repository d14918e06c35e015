version: 1
title: A commit that the broker carried out is reported as failed
producer: { enable.idempotence: true, transactional.id: transfers }
application: { messages: 1 }
faults:
  - { kind: lose-ack, message: 1, request: end-txn }
expect:
  log: { writtenDespiteError: [1] }
