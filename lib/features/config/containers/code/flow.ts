import type { Role } from '../source';
import { functionText, isDeclared, statementStart } from './blocks';
import { type Code, chainStart, joined, parentOf, textAt } from './tokens';

/** What one mention of a map does with it. */
export type Use =
  | { kind: 'harmless' }
  /** Code that is not read may change it. */
  | { kind: 'escapes' }
  /** It is returned, or a client is built from it; an admin client has no role. */
  | { kind: 'leaves'; roles?: Role[]; call?: number };

const CLIENT_CALLS: [call: RegExp, roles: Role[]][] = [
  [
    /^(\w+\.)*((Default)?KafkaProducer(Factory)?|(Serializing|Avro|AIO|New)?Producer(Builder)?|(KafkaProducer|SenderOptions|KafkaWriteStream)\.create(Shared)?|setKafkaProducerConfig)$/,
    ['producer'],
  ],
  [
    /^(\w+\.)*((Default)?Kafka(Share)?Consumer(Factory)?|(Deserializing|Avro|AIO|New)?Consumer(Builder)?|(KafkaConsumer|ReceiverOptions|KafkaReadStream)\.create)$/,
    ['consumer'],
  ],
  [/^(\w+\.)*(KafkaStreams(Configuration)?|StreamsConfig|TopologyTestDriver)$/, ['producer', 'consumer']],
  [/^(\w+\.)*((Kafka|New)?Admin(Client)?(Builder|\.create)?|\w*SchemaRegistryClient)$/, []],
];
const READS =
  /^(get\w*|contains\w*|size|isEmpty|keySet|keys|entrySet|items|values|forEach|toString|stringPropertyNames)$/;
const WRITES_ONE = /^(put|putIfAbsent|set|setProperty|SetKey|Set|Add)$/;
const SHOWS = /(^|\.)(print\w*|Print\w*|WriteLine|format|info|debug|trace|warn\w*|error|log)$/;
const MAY_DECIDE =
  /acks|idempoten|retries|flight|transactional|guarantee|auto.?commit|offset.?store|putAll|\.load|\.update|\.Bind/i;

/** The name of what is called by the bracket at `index`, without type arguments. */
function calleeOf(code: Code, index: number): string {
  let last = code.tokens[index - 1]?.text === ']' ? (code.tokens[index - 1]?.open ?? index) - 1 : index - 1;
  for (let depth = 0; last > 0 && index - last < 40; last -= 1) {
    const text = textAt(code, last);
    if (/^>+$/.test(text)) depth += text.length;
    else if (text === '<') depth -= 1;
    else if (depth <= 0) break;
  }
  return joined(code, chainStart(code, last), last + 1);
}

/** The roles of the client that the bracket at `index` builds, if it builds one. */
export function clientBuiltAt(code: Code, index: number): Role[] | undefined {
  if (textAt(code, index) !== '(' || isDeclared(code, index - 1)) return undefined;
  const callee = calleeOf(code, index);
  return CLIENT_CALLS.find(([call]) => call.test(callee))?.[1];
}

/** Rust builds whichever client the statement's type asks for. */
function rustClient(code: Code, index: number, end: number): Use {
  const { start } = code.tokens[statementStart(code, index)] ?? {};
  const statement = code.text.slice(start, (code.tokens[end]?.end ?? 0) + 40);
  const role = /(Producer)|Consumer/.exec(statement);
  return { kind: 'leaves', roles: role ? [role[1] ? 'producer' : 'consumer'] : undefined };
}

/** A key that is spelled out. Were it a deciding one, it would have been noticed as such. */
function isFixedKey(code: Code, from: number): boolean {
  let last = from;
  while (textAt(code, last + 1) === '.') last += 2;
  const isFixed =
    code.tokens[last]?.kind === 'string' ||
    (/^[A-Z][A-Z\d_]+$/.test(textAt(code, last)) && !MAY_DECIDE.test(textAt(code, last)));
  return isFixed && /^[,\]]$/.test(textAt(code, last + 1));
}

function useOfMember(code: Code, from: number, dot: number): Use {
  const member = textAt(code, dot + 1);
  if (/^create(_with_context)?$/.test(member)) return rustClient(code, from, dot);
  const isCall = textAt(code, dot + 2) === '(';
  const isHarmless =
    !isCall ||
    READS.test(member) ||
    (WRITES_ONE.test(member) && isFixedKey(code, dot + 3)) ||
    member === 'set_log_level';
  if (!isHarmless) return { kind: 'escapes' };
  const next = (code.tokens[dot + 2]?.close ?? 0) + 1;
  return isCall && textAt(code, next) === '.' && !READS.test(member)
    ? useOfMember(code, from, next)
    : { kind: 'harmless' };
}

function useOfArgument(code: Code, call: number, from: number, to: number): Use {
  const roles = clientBuiltAt(code, call);
  if (roles) {
    // Python's bindings also take keys as named arguments.
    const rest = joined(code, to, code.tokens[call]?.close ?? to);
    const isAlone =
      textAt(code, from - 1) !== '|' && /^(,|$)/.test(rest) && !/\*\*|\b(acks|retries)=/.test(rest);
    return isAlone ? { kind: 'leaves', roles, call } : { kind: 'escapes' };
  }
  const callee = calleeOf(code, call);
  if (SHOWS.test(callee)) return { kind: 'harmless' };
  const own = functionText(code, callee.replace(/^(this|self)\./, ''));
  return { kind: own === undefined || MAY_DECIDE.test(own) ? 'escapes' : 'harmless' };
}

/** What happens to the map that the tokens from `from` up to `to` stand for. */
export function useOf(code: Code, from: number, to: number): Use {
  const [before, after] = [textAt(code, from - 1), textAt(code, to)];
  if (after === '.') return useOfMember(code, from, to);
  if (after === '[') {
    const isWritten = textAt(code, (code.tokens[to]?.close ?? 0) + 1) === '=';
    return { kind: before === 'del' || (isWritten && !isFixedKey(code, to + 1)) ? 'escapes' : 'harmless' };
  }
  const parent = parentOf(code, from);
  if (textAt(code, parent) === '(') return useOfArgument(code, parent, from, to);
  const isWhole = /^(;|}|)$/.test(after) || code.tokens[to]?.beginsLine;
  return isWhole && (/^(return|=>|{|;|)$/.test(before) || code.tokens[from]?.beginsLine)
    ? { kind: 'leaves' }
    : { kind: 'escapes' };
}
