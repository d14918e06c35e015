version: 1
title: A later send overtakes a retry, with one request in flight
producer: { max.in.flight.requests.per.connection: 1 }
application: { messages: 2, awaitEachSend: false }
faults:
  - { kind: reject, message: 1, error: NOT_ENOUGH_REPLICAS }
expect:
  log: { reordered: [1] }
