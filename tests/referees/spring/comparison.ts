const settingOf = ({ settings }, name) => settings.find((setting) => setting.name === name)?.value;

function producerText(producer) {
  if (!producer.effective) return producer.guarantee;
  const { acks, idempotent, transactional, retries, inFlight, deliveryTimeoutMs } = producer.effective;
  return (
    `acks=${acks} idempotent=${idempotent} transactional=${transactional} retries=${retries} inFlight=${inFlight} ` +
    `deadline=${deliveryTimeoutMs} linger=${settingOf(producer, 'linger.ms')}`
  );
}

function consumerText(consumer) {
  // The referee starts each client by itself.
  if (consumer.guarantee === 'refused' && consumer.refusals[0].code !== 'producerRefused') return 'refused';
  if (consumer.undecided.length > 0) return 'unknown';
  const named = (name) => settingOf(consumer, name).replace('-', '_');
  return (
    `isolation=${named('isolation.level')} auto=${named('enable.auto.commit')} reset=${named('auto.offset.reset')} ` +
    `records=${named('max.poll.records')} ackMode=${named('ack-mode').toUpperCase()}`
  );
}

function commitOf(listener) {
  if (listener.includes('auto=true')) return 'auto';
  if (listener.includes('manager=true')) return 'transaction';
  return listener.includes('ackMode=MANUAL') ? 'manual' : 'after';
}

export const isRefused = (text) => text.startsWith('refused');

/** Each client of a case, as acklab and as Spring see it. */
export function pairsOf(check, answers, kind, hasBinders) {
  const real = (name) => {
    const text = answers.application ?? answers[name] ?? 'no such client';
    return isRefused(text) ? 'refused' : text;
  };
  if (kind === 'streamsBinder') {
    return check.producers.map((producer) => {
      const ours = producerText(producer);
      const consumer = producer.effective ? ` isolation=${producer.consumer.isolation} auto=false` : '';
      return { name: producer.name, ours: ours + consumer, real: real(producer.name) };
    });
  }
  const producers = check.producers.map((producer) => {
    const name = producer.name ?? 'producer';
    const input = [name.replace('-out-', '-in-'), 'pay-in-0'].find((each) => each in answers);
    const listener = real(kind === 'boot' ? 'consumer' : input);
    // Boot's application does not start without its listeners.
    const sends = kind === 'boot' && isRefused(listener) ? 'refused' : real(name);
    // Of several binders, the referee does not say whether two bindings share one.
    const hasCommit = !hasBinders && producer.effective && !isRefused(sends) && !isRefused(listener);
    return {
      name,
      ours: producerText(producer) + (hasCommit ? ` ${producer.consumer.commit}` : ''),
      real: sends + (hasCommit ? ` ${commitOf(listener)}` : ''),
    };
  });
  const consumers = check.consumers.map((consumer) => {
    const name = consumer.name ?? 'consumer';
    return { name, ours: consumerText(consumer), real: real(name).replace(/ manager=\w+/, '') };
  });
  return [...producers, ...consumers];
}

/** What a fix did to the clients, by Spring's account, that it may not do or does not admit. */
export function harmOf(before, after, isAdmitted) {
  // A transaction manager takes in the listeners, as it is meant to.
  const settingsOf = (text) => text.replace(/ manager=\w+/, '');
  return Object.keys(after).flatMap((name) => {
    const [old, next] = [before.application ?? before[name], after[name]];
    if (isRefused(next)) return old === undefined || !isRefused(old) ? [`${name} is now ${next}`] : [];
    return settingsOf(old) === settingsOf(next) || isAdmitted(name)
      ? []
      : [`${name} changes unannounced to ${next}`];
  });
}
