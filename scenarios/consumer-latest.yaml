version: 1
title: A new group that starts at latest never sees what was there
consumer: {auto.offset.reset: latest, start: after-producer}
expect:
  log: {}
  ledger:
    lost: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
