export const search = {
  tried: '{tried, number} of {planned, plural, one {# fault plan} other {# fault plans}} tried',
  clock: { simulated: 'on the simulated clock', real: 'on the real clock' },
  covered: {
    title: 'Covered',
    singles:
      '{tried, number} of {of, number} single faults: {faults, number} ways to break, and their repeats, at each of {messages, number} transfers',
    pairs: '{tried, number} of {of, number} pairs',
    triples:
      '{tried, plural, =0 {no triples} one {# triple, drawn from the seed} other {# triples, drawn from the seed}}',
  },
  unfired: 'In {count, number} of them a fault never met its moment.',
  budget: 'Budget: {plans, plural, one {# plan} other {# plans}}, {seconds, number} s.',
  size: '{faults, plural, =0 {no fault} one {# fault} other {# faults}}, {messages, plural, one {# transfer} other {# transfers}}',
  none: 'None of them broke these settings. That is no proof for other faults.',
  unrepeatable: 'It hangs on timing: not every further run showed it.',
  notCovered: 'Not covered',
  gap: {
    budget:
      '{left, plural, one {# plan} other {# plans}} beyond the budget of {plans, plural, one {# plan} other {# plans}} and {seconds, number} s',
    'not-judged': '{notJudged, plural, one {# plan} other {# plans}} that got no verdict',
    'needs-ack': 'faults that hit an ack: with acks=0 there is none',
    'needs-transaction': 'faults in transactions: this producer uses none',
    'needs-consumer': 'the consumer: these settings have none',
    'needs-followers': 'faults of followers: the topic has none',
    'no-broker-faults': 'broker faults: acklab does not stop this cluster’s brokers',
    'too-slow': 'delays past request.timeout.ms: it is too long to wait for on the real clock',
    'group-too-slow':
      'late commits, slow bookings or absent static members that outlast a time-out of the consumer’s: it is too long to wait for on the real clock',
    'long-polls': 'a backlog: polls of more records than these runs send, whose bookings add up',
    'retries-outlast': 'retries that run out: they last too long to wait for',
    'smaller-units': 'batches and transactions of more than 10 messages',
    'shorter-pauses': 'pauses of more than {pauseMs, number} ms between sends',
    changes: 'changes of settings during the run',
    'three-faults': 'triples that were not drawn, four or more faults together, and longer runs',
    'not-modelled':
      'failover between data centres and power loss before a flush, which acklab does not model',
  },
} as const;
