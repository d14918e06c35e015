version: 1
title: A dead-letter topic keeps what cannot be booked
consumer: {onError: dead-letter}
faults:
- {kind: fail-booking, message: 4, times: 3}
expect:
  log: {}
  ledger:
    deadLettered: [4]
