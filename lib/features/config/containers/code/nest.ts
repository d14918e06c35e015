import { marker, ROLES, sighting } from '../sightings';
import type { Entry, Role, Source } from '../source';
import { callEntries, objectAt, SPREAD } from './kafkajs';
import { type Code, callerOf, expressionEnd, parentOf, spanOf, textAt } from './tokens';

const ROOT = 'options';
/** Options that come from elsewhere as a whole, each with the setting that it may well hold. */
const MAY_HOLD: Record<string, string> = { producer: 'idempotent', send: 'acks', run: 'autoCommit' };

function keyIn(code: Code, brace: number, key: string): number | undefined {
  for (let at = brace + 1; at < (code.tokens[brace]?.close ?? 0); at = expressionEnd(code, at) + 1) {
    if (textAt(code, at) === key) return textAt(code, at + 1) === ':' ? at + 2 : at;
  }
  return undefined;
}

/** A microservice reads `producerOnlyMode` no more than it reads any other unknown option. */
function isServer(code: Code, index: number): boolean {
  for (let at = index; at >= 0; at = parentOf(code, at)) {
    if (/^(ServerKafka|createMicroservice|connectMicroservice)$/.test(callerOf(code, at))) return true;
  }
  return (
    /\b(create|connect)Microservice\b/.test(code.text) && !/\bClient(sModule|Proxy|Kafka)/.test(code.text)
  );
}

function withoutRoot(entry: Entry): Entry {
  const key = entry.key.slice(ROOT.length + 1);
  const add: Entry['add'] = (path, pairs) => entry.add([ROOT, ...path], pairs);
  const whole = key.replace(`.${SPREAD}`, '');
  const option = Object.hasOwn(MAY_HOLD, whole) && entry.value !== 'null' ? MAY_HOLD[whole] : undefined;
  if (option)
    return {
      ...entry,
      key: `${whole}.${option}`,
      written: whole,
      value: '',
      open: `${whole}.${option}`,
      add,
      write: () => '',
    };
  return key === SPREAD
    ? marker(entry.at, ROOT, { code: 'otherCode' })
    : { ...entry, key, written: key || ROOT, add };
}

function sourcesAt(code: Code, index: number, options: number | undefined): Source[] {
  const brace = options === undefined ? undefined : objectAt(code, options);
  if (brace === undefined) {
    const where = marker(spanOf(code, index, index).start, textAt(code, index), {
      code: 'settingsElsewhere',
    });
    return ROLES.map((role) => sighting(role, 'kafkajs', where));
  }
  const entries = callEntries(code, ROOT, brace).map(withoutRoot);
  const onlyProduces = entries.findLast(({ key }) => key === 'producerOnlyMode')?.value === 'true';
  const roles: Role[] = onlyProduces && !isServer(code, index) ? ['producer'] : [...ROLES];
  const transactions = (code.uses.get('transaction') ?? [])
    .filter((at) => /producer/i.test(textAt(code, at - 2)))
    .map((at) => ({ ...marker(spanOf(code, at, at).start, 'transaction()'), key: 'transaction' }));
  return [{ syntax: 'kafkajs', framework: 'nestjs', roles, entries: [...entries, ...transactions] }];
}

/** Each set of options for NestJS's Kafka transport. A client and a microservice both build a producer and a consumer from it. */
export function readNest(code: Code): Source[] {
  const transports = (code.uses.get('KAFKA') ?? [])
    .filter((at) => [4, 3, 2, 1].map((back) => textAt(code, at - back)).join('') === 'transport:Transport.')
    .flatMap((at) => sourcesAt(code, at - 4, keyIn(code, parentOf(code, at), ROOT)));
  const built = ['ClientKafka', 'ServerKafka']
    .flatMap((name) => code.uses.get(name) ?? [])
    .filter((at) => textAt(code, at - 1) === 'new')
    .flatMap((at) => sourcesAt(code, at, at + 2));
  return [...transports, ...built];
}
