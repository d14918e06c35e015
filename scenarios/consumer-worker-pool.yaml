version: 1
title: Auto-commit runs ahead of a worker pool, and a crash loses its queue
consumer: {commit: auto, auto.commit.interval.ms: 50, workers: 2, bookingMs: 200, start: after-producer}
faults:
- {kind: slow-booking, message: 1, ms: 5000}
- {kind: crash-consumer, message: 4}
expect:
  log: {}
  ledger:
    lost: [1, 5, 6, 7, 8, 9, 10]
