const KB = 1024;
const MB = 1024 * KB;

/** The public limits; docs/scenarios.md lists them. */
export const LIMITS = {
  scenarioBytes: 256 * KB,
  configurationBytes: MB,
  /** In a folder that is checked, without those that git ignores. */
  folderFiles: 100_000,
  recordingBytes: 200 * MB,
  nesting: 64,
  frameBytes: 16 * MB,
  unpackedBytes: 64 * MB,
  faults: 1000,
  changes: 1000,
  partitions: 64,
  members: 8,
  /** With those that faults bring in. */
  membersAtOnce: 16,
  workers: 64,
  /** Records that wait for a worker; the consumer then stops polling. */
  workerQueue: 1000,
  /** Of all topics that a client of the user's writes to. */
  watchedPartitions: 10_000,
  idLength: 200,
  /** Of a `--records` file, and of what `--booked` or `--accepted` prints. */
  recordsBytes: 16 * MB,
  commandOutputBytes: 16 * MB,
  commandOutputLines: 1_000_000,
  /** What is kept of a service's output in each run. */
  logLines: 200,
  logLineLength: 500,
  /** Of a service that ends by itself after a fault. */
  restarts: 5,
  /** The most that a trial feeds of its own accord, to keep a service busy until its commit. */
  busyMessages: 20_000,
  /** Of a search or a trial. */
  plans: 100_000,
  refusals: 20,
  refusalLength: 500,
  batchSize: 10_000,
  durationMs: 3_600_000,
  /** Of one run on the command line. */
  pausesMs: 24 * 3_600_000,
  /** Of a simulated run, on its own clock. */
  simulatedMs: 48 * 3_600_000,
  messages: 1_000_000,
  recordedMessages: 100_000,
  /** Every message has about six events; this leaves room for retries, and bounds a run that keeps failing. */
  recordedEvents: 2_000_000,
  runsAtOnce: 200,
  messagesAtOnce: 1_000_000,
  /** Processes of the Java client and librdkafka. A run that needs more waits until it is alone. */
  childrenAtOnce: 9,
  runsWaiting: 1000,
  rooms: 50,
  seats: 500,
  seatRuns: 4,
  seatStreams: 1,
  seatRunsWaiting: 20,
  unresolvedSends: 100,
  attemptsPerMessage: 1000,
  healingMs: 90_000,
} as const;

/** The most that Kafka's whole-number settings take. */
export const INT32_MAX = 2 ** 31 - 1;
