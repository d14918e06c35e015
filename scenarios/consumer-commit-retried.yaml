version: 1
title: A commit that fails on the way is simply repeated
consumer: {commit: after}
faults:
- {kind: lose-request, request: offset-commit, message: 2}
- {kind: lose-ack, request: offset-commit, message: 3}
- {kind: delay-request, request: offset-commit, message: 4, ms: 50}
- {kind: delay-ack, request: offset-commit, message: 5, ms: 50}
- {kind: reject, request: offset-commit, message: 6, error: COORDINATOR_LOAD_IN_PROGRESS}
- {kind: fail-after-write, request: offset-commit, message: 7, error: REQUEST_TIMED_OUT}
expect:
  log: {}
  ledger: {}
