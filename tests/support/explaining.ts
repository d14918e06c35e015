/** By cause: the steps without which a story of a group does not explain it. `|` parts those of which one will do. */
export const EXPLAINING_STEPS = {
  skipped: ['commitAhead', 'consumerCrashed'],
  'commit-ahead': ['commitAhead|offsetPassed|offsetCommitted', 'consumerCrashed'],
  'offset-store': ['commitAhead', 'consumerCrashed'],
  'attempts-ran-out': ['bookingSkipped'],
  'started-at-latest': ['startsAtLatest'],
  'dead-letter': ['bookingFailed', 'deadLettered'],
  'read-again': ['consumerCrashed', 'takenAgain'],
  'slow-handler': ['slowBooking|bookingFailed', 'takenAgain'],
  'consumer-stuck': ['slowBooking', 'takenAgain'],
  'frozen-member': ['memberFrozen', 'memberWoke', 'takenAgain'],
  'offset-moved-back': ['offsetMovedBack', 'takenAgain'],
  'commit-refused': ['offsetRefused', 'takenAgain'],
  rebalance: ['rebalance|memberStops|memberDropped|assigned', 'takenAgain'],
  'kafkajs-zombie-not-fenced': ['zombieCommits|offsetMovedBack'],
};
