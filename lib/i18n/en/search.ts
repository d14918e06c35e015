export const search = {
  tried: '{tried, number} of {planned, plural, one {# fault plan} other {# fault plans}} tried',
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
    'too-slow': 'delays past request.timeout.ms: it is too long to wait for',
    'retries-outlast': 'retries that run out: they last too long to wait for',
    'smaller-units': 'batches and transactions of more than 10 messages',
    'shorter-pauses': 'pauses of more than 200 ms between sends',
    changes: 'changes of settings during the run',
    'three-faults': 'three or more faults together, and pairs with a delay, an error code or a zombie',
    'not-modelled':
      'failover between data centres and power loss before a flush, which acklab does not model',
  },
} as const;
