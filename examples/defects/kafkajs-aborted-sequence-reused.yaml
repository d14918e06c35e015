version: 1
title: The broker takes a repeated transaction for a retry of the aborted one
producer: { retries: 1, enable.idempotence: true, transactional.id: transfers }
application: { messages: 1, onError: resend }
faults:
  - { kind: lose-ack, message: 1, times: 2 }
expect:
  log: { lost: [1] }
