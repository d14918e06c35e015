version: 1
title: A booking that keeps failing blocks its partition, and loses nothing
consumer: {onError: retry}
faults:
- {kind: fail-booking, message: 4, times: 5}
expect:
  log: {}
  ledger: {}
