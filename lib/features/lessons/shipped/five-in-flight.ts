import { both, IDEMPOTENT, numbers, placeOf, type WrittenLesson } from './parts';

export const fiveInFlight: WrittenLesson = {
  title: both('Five in flight, and still in order', 'Fünf unterwegs, und doch in Reihe'),
  summary: both(
    'Idempotence keeps the order without waiting.',
    'Idempotenz wahrt die Reihenfolge ohne Warten.',
  ),
  takeaway: both(
    'With idempotence, the Java client keeps a partition’s order with five requests in flight. There is no need to lower that to one.',
    'Mit Idempotenz wahrt der Java-Client die Reihenfolge einer Partition bei fünf offenen Requests. Niemand muss das auf einen senken.',
  ),
  settings: ['max.in.flight.requests.per.connection', 'enable.idempotence'],
  steps: [
    {
      question: both(
        'How many requests wait for their ack at once?',
        'Wie viele Requests warten zugleich auf ihr Ack?',
      ),
      message: 3,
      measure: 'mostInFlight',
      options: numbers('# at most', 'Höchstens #', 1, 5, 7),
      lead: both(
        'The idempotent Java client sends eight transfers without waiting, over a line that turns slow after the first.',
        'Der idempotente Java-Client sendet acht Überweisungen ohne zu warten, über eine Leitung, die nach der ersten langsam wird.',
      ),
      scenario: {
        client: 'java',
        producer: { ...IDEMPOTENT, 'request.timeout.ms': 10_000 },
        application: { messages: 8, intervalMs: 250, awaitEachSend: false },
        // Over a slow line the connection would open late, and all transfers would leave in one request.
        changes: [{ message: 2, network: { latencyMs: 800 } }],
        expect: { log: {} },
      },
      claims: { mostInFlight: 5 },
      picture: 'flow',
      explanation: both(
        'Five requests are under way at once. Later transfers wait in the buffer until an ack makes room.',
        'Fünf Requests sind zugleich unterwegs. Spätere Überweisungen warten im Puffer, bis ein Ack Platz schafft.',
      ),
      notes: both(
        'Five is the most that idempotence allows: a broker remembers the last five batches of each producer.',
        'Mehr als fünf erlaubt die Idempotenz nicht: Ein Broker merkt sich die letzten fünf Batches jedes Producers.',
      ),
    },
    {
      ...placeOf(3),
      lead: both(
        'The broker refuses transfer 3 once, while later ones are already on their way.',
        'Der Broker lehnt Überweisung 3 einmal ab, während spätere schon unterwegs sind.',
      ),
      change: { faults: [{ kind: 'reject', error: 'NOT_ENOUGH_REPLICAS', message: 3 }], expect: { log: {} } },
      claims: { fate: 'once', offset: 2, attempts: 2 },
      picture: 'flow',
      explanation: both(
        'The broker sees the gap in the sequence numbers, and refuses the later requests too. The client sends them all again, in their order.',
        'Der Broker sieht die Lücke in den Sequenznummern und lehnt auch die späteren Requests ab. Der Client sendet alle erneut, der Reihe nach.',
      ),
      notes: both(
        'OUT_OF_ORDER_SEQUENCE_NUMBER is harmless here, and the application never sees it.',
        'OUT_OF_ORDER_SEQUENCE_NUMBER ist hier harmlos, und die Anwendung sieht den Fehler nie.',
      ),
    },
    {
      ...placeOf(3),
      lead: both('The same refusal, without idempotence.', 'Dieselbe Ablehnung, ohne Idempotenz.'),
      change: { producer: { 'enable.idempotence': false }, expect: { log: { reordered: 'any' } } },
      claims: { fate: 'reordered', allCopies: 8 },
      explanation: both(
        'Without sequence numbers the broker cannot see a gap. It stores the later transfers, and the retry lands behind them.',
        'Ohne Sequenznummern sieht der Broker keine Lücke. Er speichert die späteren Überweisungen, und der Retry landet dahinter.',
      ),
      notes: both(
        'The advice to allow only one request in flight comes from this case.',
        'Aus diesem Fall stammt der Rat, nur einen offenen Request zu erlauben.',
      ),
    },
  ],
};
