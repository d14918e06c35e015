export const service = {
  name: { skipped: 'commit before the work' },
  why: {
    skipped:
      'The offset was committed before the work was done, so nobody got the message again. Either the code commits first, or the client commits by itself while the message still waits, as in a worker pool. The wire does not show which.',
    'offset-store':
      'The offset was committed while the message was still being worked on, so nobody got it again. That is how librdkafka’s defaults look: it stores an offset as it hands the message over, and another thread commits that. A commit by hand before the work can look the same.',
    'started-at-latest':
      'The group had no committed offset for the partition yet, and its next owner began at the end of the log, as with auto.offset.reset=latest.',
    'passed-over':
      'The service committed the offset and went on, but the message had no effect. It may filter such messages, swallow an error, or end with work left over.',
    'output-unflushed':
      'The offset was committed though Kafka did not have the output, so nobody got the message again.',
    'ack-not-awaited':
      'The service accepted the message, and was done with it though Kafka had not acknowledged it.',
    'never-arrived':
      'The write did not reach the log, or did not last there. With acks=0 nobody notices, so nobody sends it again.',
    failover:
      'The write counted as done, but the leader died before another replica had it, and the new leader never got it.',
    'read-again':
      'Kafka delivered the message again, and the service did the work again. That can follow any crash, shutdown, freeze, rebalance or failed commit between the work and its commit.',
    zombie:
      'An instance that had lost the partition still committed its transaction, and nothing fenced it off. So the output is there from it and from its successor, or its old offset had later messages read again.',
    'client-retry':
      'The first write was stored, but no ack said so. It was sent again, by the client or by the code, and without idempotence the broker took that for a new record.',
    'resend-after-error':
      'After a failure the message was sent anew, though it was stored already. To Kafka that is a new record, even from an idempotent producer.',
    'successor-repeats':
      'The service ended after Kafka had the message, and before it had noted that. After the restart it sent the message again, and to Kafka that is a new record.',
    'handled-twice':
      'Kafka did not repeat the message, yet the service did its work twice. A retry in its own code can do that.',
    'read-uncommitted': 'The service worked on a record that was aborted, or that the log later lost.',
  },
  mishap: {
    input: {
      died: 'It died before Kafka had the message, and did not send it after the restart: it had marked it as sent too early, or kept it only in memory.',
      failed:
        'The write failed and was never sent again: the service ignored the error, or ended without a flush.',
      ended:
        'It ended without having sent it. Most often the message was still in the client’s buffer, and nothing flushed that.',
    },
    output: {
      died: 'When the service died, the output was still in the client’s buffer or on its way, or had not been produced yet.',
      failed:
        'The output was never stored, and the service went on: it ignored an error, or never waited for the outcome.',
      ended: 'The service ended without having sent it, as happens without a flush.',
    },
  },
  adviceTitle: 'What to change',
  leavesOpen: 'Still open: {text}',
  library: {
    kafkajs: 'In KafkaJS: {text}',
    librdkafka: 'In librdkafka: {text}',
    java: 'In the Java client: {text}',
    streams: 'In Kafka Streams: {text}',
  },
  advice: {
    commitAfter: {
      how: 'Commit an offset only when the work on that message, and on all before it, is done.',
      kafkajs:
        'Await the work before eachMessage returns, and before any commitOffsets(). For a pool, use eachBatch and await the whole batch.',
      librdkafka:
        'Commit by hand only after the work. With auto-commit, set enable.auto.offset.store=false and store each offset after its work (in Python, store_offsets).',
      java: 'Finish all records of a poll() before the next poll(), commitSync() or close(). In Spring, a listener must not return, or acknowledge, before its work is done.',
      leavesOpen: 'A crash then repeats the message, so its effect needs a unique id.',
    },
    storeAfter: {
      how: 'Set enable.auto.offset.store=false, and store each offset after its work (in Python, store_offsets). If you commit by hand, do that after the work.',
      leavesOpen: 'A crash then repeats the message, so its effect needs a unique id.',
    },
    earliest: {
      how: 'Let a group without a committed offset begin at the oldest record: auto.offset.reset=earliest.',
      kafkajs: 'Subscribe with fromBeginning: true.',
      leavesOpen: 'A new group reads all that the topic still holds, and what was not committed comes again.',
    },
    failLoudly: {
      how: 'Look for its id in the service’s log. Let failed work stop the commit, or put the message into a dead-letter topic and name that with --dead-letter.',
      leavesOpen: 'If the service skips such messages on purpose, leave them out of --records.',
    },
    flushFirst: {
      how: 'Wait for the ack of the output before you commit the offset, and do not commit after an error. Or commit both in one transaction.',
      kafkajs:
        'Await send() before eachMessage returns, and before any commitOffsets(). Do not swallow its rejection.',
      librdkafka:
        'produce() only fills a buffer. Call flush() and check the delivery reports before you commit or store the offset; auto-commit needs enable.auto.offset.store=false for that.',
      java: 'send() only fills a buffer. Turn enable.auto.commit off, and wait for each send’s future before commitSync().',
      leavesOpen: 'Without a transaction, a crash between ack and commit writes the output twice.',
    },
    awaitAck: {
      how: 'Wait for Kafka’s ack before you mark a message as sent, and before the process ends. After an error, send it again or stop. What must outlive a crash needs an outbox.',
      kafkajs: 'Await each send(), and do not swallow its rejection.',
      librdkafka:
        'produce() only fills a buffer. Call flush(), and check each delivery report (in Python, on_delivery): only that tells of an error.',
      java: 'send() only fills a buffer. Call flush(), and check each send’s future or callback: only that tells of an error.',
      leavesOpen: 'A crash between ack and mark sends it twice, so its readers need a unique id.',
    },
    acksAll: {
      how: 'Send with acks=all, to a topic with min.insync.replicas=2.',
      kafkajs: 'Leave acks out of send(), or set it to -1.',
      leavesOpen: 'Without idempotence a retry may duplicate, and writes fail while replicas are missing.',
    },
    uniqueId: {
      how: 'Make the effect safe to repeat: store the message’s id under a unique key, in the same database transaction as the effect, and do nothing if it is there (in SQL, a primary key and “on conflict do nothing”). Give an outside service the id as its idempotency key.',
      leavesOpen:
        'Kafka still delivers twice. No setting prevents that, a Kafka transaction does not cover a database, and a commit before the work would lose messages.',
    },
    transaction: {
      how: 'Write the output and commit the offset in one Kafka transaction, or let the output’s readers ignore an id that they know.',
      kafkajs:
        'Use producer.transaction() with sendOffsets() and autoCommit: false, and one transactionalId for each input partition.',
      librdkafka:
        'Set transactional.id and enable.auto.commit=false, and pass the offsets with the consumer’s group metadata to send_offsets_to_transaction.',
      java: 'Set transactional.id and enable.auto.commit=false, and pass the offsets with consumer.groupMetadata() to sendOffsetsToTransaction().',
      streams: 'Set processing.guarantee=exactly_once_v2.',
      leavesOpen:
        'Readers need isolation.level=read_committed, and a transaction covers nothing outside Kafka.',
    },
    fence: {
      how: 'Let the broker refuse an instance that has lost its partition: send the consumer’s group metadata with the transaction’s offsets.',
      kafkajs:
        'sendOffsets() cannot do that. Use one transactionalId for each input partition, so that the next owner’s producer fences the former one’s.',
      librdkafka: 'Pass the consumer’s group metadata to send_offsets_to_transaction.',
      java: 'Pass consumer.groupMetadata() to sendOffsetsToTransaction().',
      leavesOpen:
        'A transactional id alone fences only a producer that began before its successor’s. Nothing fences an effect outside Kafka.',
    },
    idempotence: {
      how: 'Turn on the producer’s idempotence, and leave retries to the client. The broker then drops a retry by its sequence number.',
      kafkajs:
        'Set idempotent: true. It retries correctly only with one send at a time, each to one fixed partition.',
      librdkafka: 'Set enable.idempotence=true. It is off by default.',
      java: 'Set enable.idempotence=true, and remove any acks or retries setting that rules it out.',
      leavesOpen: 'What the code sends anew, or sends again after a restart, is still stored twice.',
    },
    readersCheck: {
      how: 'No producer setting prevents this. Keep the message’s id the same in each send, and let every reader ignore an id that it knows.',
      leavesOpen:
        'The topic still holds it twice. Once its readers cope with that, run with --allow duplicated.',
    },
    repeatOnce: {
      how: 'Look for its id in the service’s log. Where the code tries again, it must skip what it has done, such as by a unique id.',
      leavesOpen: 'A message that Kafka delivers again needs the same check.',
    },
    readCommitted: {
      how: 'Read with isolation.level=read_committed.',
      kafkajs: 'Leave readUncommitted off.',
      leavesOpen: 'That hides aborted records, and not those that a failover takes back.',
    },
  },
  id: 'id {id}',
  place: '{partition}, {count, plural, =0 {no record} one {offset {offsets}} other {offsets {offsets}}}',
  step: {
    fed: { title: 'acklab writes it to the input', text: 'It waits there for the service.' },
    fetched: {
      title: 'Instance {instance} fetches it',
      text: 'Its client has it now. When its code gets it, the wire does not show.',
    },
    fetchedAgain: {
      title: 'Instance {instance} fetches it again',
      text: 'The group’s offset is not beyond it, so Kafka delivers it once more.',
    },
    fetchedDespiteCommit: {
      title: 'Instance {instance} fetches it again',
      text: 'Its client goes back to it, though a commit was stored.',
    },
    committed: {
      title: 'Instance {instance} commits its offset',
      text: 'The commit is stored, so the group counts the message as done.',
    },
    committedLate: {
      title: 'Instance {instance} commits all the same',
      text: 'It has lost the partition, yet its commit is stored.',
    },
    commitLost: {
      title: 'Instance {instance}’s commit is not stored',
      text: 'It has asked to commit the offset, but the coordinator never gets that.',
    },
    commitRefused: { title: 'Instance {instance}’s commit is refused', text: 'The group’s offset stays.' },
    movedBack: {
      title: 'Instance {instance} moves the offset back',
      text: 'It commits an earlier offset. Kafka keeps the last commit, not the highest.',
    },
    SIGKILL: { title: 'Instance {instance} is killed', text: 'acklab sends SIGKILL, as in a crash.' },
    SIGTERM: {
      title: 'Instance {instance} is asked to stop',
      text: 'acklab sends SIGTERM, as in a deployment.',
    },
    SIGSTOP: {
      title: 'Instance {instance} freezes',
      text: 'acklab sends SIGSTOP, as in a long garbage collection.',
    },
    SIGCONT: {
      title: 'Instance {instance} wakes',
      text: 'acklab sends SIGCONT. It still has what it had fetched.',
    },
    exited: { title: 'Instance {instance} ends by itself', text: 'acklab has sent it no signal.' },
    restarted: { title: 'Instance {instance} starts', text: 'acklab starts the service again.' },
    released: { title: 'Instance {instance} loses the partition', text: 'The group hands it out anew.' },
    resumesBehind: {
      title: 'Instance {instance} takes over',
      text: 'It begins at the group’s offset, and never fetches this message.',
    },
    startsAtEnd: {
      title: 'Instance {instance} takes over',
      text: 'Nothing is committed for the partition, yet it never fetches this message.',
    },
    written: { title: 'The service sends it', text: '{identity}' },
    writtenAgain: { title: 'The service sends it again', text: '{identity}' },
    acknowledged: { title: 'The client gets the ack', text: 'The write counts as done.' },
    booked: {
      title: '--booked shows it{count, plural, one {} =2 { twice} other { # times}}',
      text: '{when}',
    },
    unbooked: { title: '--booked does not show it', text: '{when}' },
    accepted: { title: '--accepted lists it', text: 'But no write of it is in the log.' },
    neverSent: { title: '--accepted lists it', text: 'But no write of it ever reached the proxy.' },
  },
  asked: {
    after: 'It was asked after instance {instance} had ended.',
    meanwhile: 'That is when acklab asked. The effect itself came earlier.',
  },
  once: {
    ledger: 'Booked once.',
    output: 'In the output topic once.',
    untested: 'What the service did with it is not tested.',
  },
  who: 'the message with id {id}',
  lead: {
    input: '{sent, plural, one {# message} other {# messages}} in the input',
    written: '{sent, plural, one {# message} other {# messages}}, {copies, number} in the log',
  },
  clean: {
    both: 'each booked once, and once in the output topic',
    ledger: 'each booked once',
    output: 'each once in the output topic; effects outside Kafka not tested',
    accepted: 'each accepted one stored once; readers not tested',
    blind: 'what the service did with them is not tested',
  },
  blindCaveat: 'Without --booked or --output, this run proves nothing.',
  size: '{faults, plural, =0 {no fault} one {# fault} other {# faults}}, {messages, plural, one {# message} other {# messages}}',
  unseen: {
    sentence: 'Not looked at: {list}.',
    budget: '{skipped, plural, one {# further plan} other {# further plans}}',
    accepted: 'what was accepted and never sent',
    identity: 'what is sent again after a restart',
    ledger: 'effects outside Kafka',
    'other-topics': 'other topics',
  },
} as const;
