# For `acklab proxy`: it passes only if the client stores each record once although an ack is lost.
title: The ack of the second record is lost
faults:
  - { kind: lose-ack, message: 2 }
expect:
  log: {}
