import { isUtf8 } from 'node:buffer';
import type { ApplicationSettings } from '@/lib/core/scenario/types';
import { LIMITS } from '@/lib/limits';
import { TRANSFER_EUR } from '@/lib/money';
import { range } from '@/lib/range';
import { accountOf } from '@/server/participants/bank/transfer';
import { type Identity, MessageIds } from '@/server/participants/service/message-ids';
import type { InputRecord } from '@/server/participants/service/record-numbers';
import { linesOf } from '@/server/processes/lines';
import { InputError } from './input-error';
import { readWithin } from './read-input';
import { printable } from './result-text';

/** Where the id is said to be in the key or a header, the input has it there too. */
function recordOf(value: string, id: string, key: string | null, identity: Identity): InputRecord {
  const keyText = identity.key ? id : key;
  return {
    key: keyText === null ? null : Buffer.from(keyText),
    value: Buffer.from(value),
    headers: identity.header === undefined ? [] : [{ key: identity.header, value: Buffer.from(id) }],
  };
}

export function transfers({ messages, keys }: ApplicationSettings, identity: Identity): InputRecord[] {
  return range(1, messages).map((id) => {
    const value = JSON.stringify({ id, account: accountOf(id, keys || 1), amount: TRANSFER_EUR });
    return recordOf(value, String(id), accountOf(id, keys), identity);
  });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Each line of JSON Lines becomes a record's value as it is written. */
export async function readRecords(
  file: string,
  idFields: string[],
  identity: Identity,
): Promise<InputRecord[]> {
  const refuse = (cause: string, line?: number): never => {
    throw new InputError(printable(`${file}${line ? `:${line}` : ''}: ${cause}`));
  };
  const bytes =
    (await readWithin(file, LIMITS.recordsBytes)) ??
    refuse(`--records takes at most ${LIMITS.recordsBytes / 1024 ** 2} MB`);
  if (!isUtf8(bytes) || bytes.includes(0)) refuse('this is not UTF-8 text; save the file as UTF-8');
  const lineOfId = new Map<string, number>();
  const records: InputRecord[] = [];
  for (const { text, line } of linesOf(bytes)) {
    if (!isJson(text))
      refuse('this is no JSON value; --records takes JSON Lines, with one record on each line', line);
    const ids = new MessageIds({ fields: idFields });
    const id = ids.of({ key: null, value: Buffer.from(text), headers: [] })?.text ?? '';
    if (ids.neverSeen) refuse(`this record lacks ${ids.neverSeen}; name its id with --id-field`, line);
    if (lineOfId.has(id))
      refuse(`line ${lineOfId.get(id)} has the id ${JSON.stringify(id)} too, and each needs its own`, line);
    if (lineOfId.set(id, line).size > LIMITS.recordedMessages)
      refuse(`--records takes at most ${LIMITS.recordedMessages.toLocaleString('en')} records`);
    records.push(recordOf(text, id, null, identity));
  }
  return records.length > 0 ? records : refuse('there is no record in it');
}
