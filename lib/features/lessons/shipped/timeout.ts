import { both, copiesOf, paced, type WrittenLesson } from './parts';

export const timeout: WrittenLesson = {
  title: both('What a timeout means', 'Was ein Timeout bedeutet'),
  summary: both(
    '“A timeout means not written.” Three runs put that to the test.',
    '„Timeout heißt: nicht geschrieben.“ Drei Läufe prüfen das.',
  ),
  takeaway: both(
    'After a timeout or a broken connection the outcome is unknown. Treat it as “perhaps written”, and make a repeat harmless.',
    'Nach einem Timeout oder Verbindungsabbruch ist der Ausgang unbekannt. Es gilt „vielleicht geschrieben“, und eine Wiederholung muss harmlos sein.',
  ),
  steps: [
    {
      ...copiesOf(3),
      lead: both(
        'The ack for transfer 3 is late: send() times out.',
        'Das Ack für Überweisung 3 kommt zu spät: Timeout.',
      ),
      scenario: paced({
        producer: { retries: 0, 'request.timeout.ms': 1000 },
        // The next transfer goes out well after the fault on transfer 3 has ended, and so is never caught in it.
        application: { messages: 4, intervalMs: 1200 },
        faults: [{ kind: 'delay-ack', message: 3, ms: 1400 }],
        expect: { log: { writtenDespiteError: [3] } },
      }),
      claims: { copies: 1, told: 'error' },
      explanation: both(
        'A timeout only says that the client stopped waiting. The broker had written the transfer long before, and nothing takes it back.',
        'Ein Timeout sagt nur, dass der Client nicht länger wartet. Der Broker hatte die Überweisung längst geschrieben, und nichts nimmt sie zurück.',
      ),
      notes: both(
        'retries=0 keeps the run short. With retries, the application meets the same doubt when the last one times out.',
        'retries=0 hält den Lauf kurz. Mit Retries steht die Anwendung vor derselben Ungewissheit, wenn der letzte in den Timeout läuft.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both(
        'Now the request for transfer 3 is lost: another timeout.',
        'Nun geht der Request für Überweisung 3 verloren: wieder Timeout.',
      ),
      change: {
        faults: [{ kind: 'lose-request', message: 3, holdMs: 1500 }],
        expect: { log: { failed: [3] } },
      },
      claims: { copies: 0, told: 'error' },
      explanation: both(
        'The application gets the same timeout, but this time nothing was written. From the error alone it cannot know which of the two happened.',
        'Die Anwendung erhält denselben Timeout, doch diesmal wurde nichts geschrieben. Am Fehler allein kann sie nicht erkennen, welcher Fall vorliegt.',
      ),
      notes: both(
        'A broken connection is just as ambiguous as a timeout: it may break before or after the write.',
        'Ein Verbindungsabbruch ist so mehrdeutig wie ein Timeout: Er kann vor oder nach dem Schreiben liegen.',
      ),
    },
    {
      ...copiesOf(3),
      lead: both(
        'The request is still under way at the timeout.',
        'Beim Timeout ist der Request noch unterwegs.',
      ),
      change: {
        faults: [{ kind: 'delay-request', message: 3, ms: 1400 }],
        expect: { log: { writtenDespiteError: [3] } },
      },
      claims: { copies: 1, told: 'error' },
      picture: 'flow',
      explanation: both(
        'The transfer is written after the application has given it up. Even a look at the log at the moment of the error would have given the wrong answer.',
        'Die Überweisung wird geschrieben, nachdem die Anwendung sie aufgegeben hat. Selbst ein Blick ins Log im Moment des Fehlers hätte die falsche Antwort ergeben.',
      ),
      notes: both(
        'Someone usually proposes “check first, then resend”. This run is the answer to that.',
        'Meist schlägt jemand vor, erst nachzusehen und dann neu zu senden. Dieser Lauf ist die Antwort darauf.',
      ),
    },
  ],
};
