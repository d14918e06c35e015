# A race, so it has no `expect`. Some runs lose message 2.
version: 1
title: A consumer that is closed commits past records that it never handed over
client: librdkafka
producer: { transactional.id: transfers }
application: { messages: 2 }
consumer: { commit: auto, start: after-producer }
faults:
  - { kind: remove-consumer, message: 1 }
