version: 1
title: A record that is skipped after its attempts is lost
consumer: {onError: skip, attempts: 2}
faults:
- {kind: fail-booking, message: 4, times: 2}
expect:
  log: {}
  ledger:
    lost: [4]
