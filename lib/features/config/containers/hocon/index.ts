import { type Edit, insertion, lineEnd, lineStart, quotedLike } from '../../text';
import { marker } from '../sightings';
import type { Entry, Pair, Source } from '../source';
import { type Body, parseHocon } from './parse';
import { type Ingredient, type Leaf, Resolver } from './resolve';

/** The last part of the key of an entry whose value names the block that its own is built on. */
export const BUILT_ON = '<<';

/** Alpakka's own defaults, which its dialect knows. */
const KNOWN_BASE = /^(akka|pekko)\.kafka(\.(producer|consumer)(\.kafka-clients)?|\.committer)?$/;
const ABOUT_A_CLIENT = /kafka|producer|consumer|bootstrap|acks/i;
const SETTINGS_BLOCK = /(kafka-clients|kafka|producer|consumer|properties|props)$/i;

const leadsTo = (start: string[], path: string[]): boolean =>
  start.every((key, depth) => key === path[depth]);
const literal = (value: string): string => (/^[\w-]+$/.test(value) ? value : JSON.stringify(value));

/** New keys go last into the innermost braces on their path, where they beat what came before. */
function addition(text: string, bodies: Body[], path: string[], pairs: Pair[]): Edit {
  const around = bodies.filter((body) => leadsTo(body.path, path));
  const home = around.reduce((best, body) => (body.path.length < best.path.length ? best : body));
  const fields = pairs.map(
    ([key, value]) => `${[...path.slice(home.path.length), key].join('.')} = ${literal(value)}`,
  );
  const { start, end } = home.last ?? { start: home.start, end: home.start };
  const lead = text.slice(lineStart(text, start), start);
  const isOwnLine = lead.trim() === '' && /^[\s,]*(#|\/\/|$)/.test(text.slice(end, lineEnd(text, end)));
  if (isOwnLine) return insertion(lineEnd(text, end), fields.map((field) => `\n${lead}${field}`).join(''));
  return insertion(end, `${home.last ? ',' : ''} ${fields.join(', ')}${home.last ? '' : ' '}`);
}

/** The blocks in which something is about a Kafka client. */
function blocksWithClients(leaves: Leaf[]): Set<string> {
  const paths = leaves.map(({ path }) => path).filter((path) => ABOUT_A_CLIENT.test(path.join()));
  return new Set(paths.flatMap((path) => path.map((_, depth) => path.slice(0, depth).join('.'))));
}

function ingredientEntries({ path, at, base, isInFile }: Ingredient, withClients: Set<string>): Entry[] {
  const prefix = path.join('.');
  if (base && (isInFile || KNOWN_BASE.test(base)))
    return [{ ...marker(at, prefix), key: `${prefix}.${BUILT_ON}`, value: base }];
  if (!SETTINGS_BLOCK.test(prefix) && !withClients.has(prefix)) return [];
  const doubt = marker(at, base ? prefix : 'include', { code: base ? 'unseenBlock' : 'unseenInclude' });
  return [{ ...doubt, key: `${prefix}.${BUILT_ON}` }];
}

/** `kafka-clients = ${elsewhere}` is no value, but a whole block that the file does not hold. */
function asIngredient({ path, value, layer: { at } }: Leaf): Ingredient[] {
  const base = /^\$\{([\w-]+(?:\.[\w-]+)+|[a-z][\w-]*)\}$/.exec(value)?.[1];
  return base && SETTINGS_BLOCK.test(path.join('.')) ? [{ path, at, base, isInFile: false }] : [];
}

function entryOf(text: string, bodies: Body[], { path, value, layer: { at, start, end } }: Leaf): Entry {
  const raw = text.slice(start, end);
  return {
    key: path.join('.'),
    written: path.map((key) => (key.includes('.') ? `"${key}"` : key)).join('.'),
    value: value.trim(),
    at,
    span: { start, end },
    exactNames: true,
    write: (next) => (/^"[^"]*"$/.test(raw) ? quotedLike(raw, next) : literal(next)),
    add: (home, pairs) => addition(text, bodies, home, pairs),
  };
}

/** Typesafe Config's format, with its merging and its substitutions. Throws a ConfigError for other text. */
export function readHocon(text: string): Source {
  const { root, bodies } = parseHocon(text);
  const { leaves, ingredients } = new Resolver(root);
  const withClients = blocksWithClients(leaves);
  const entries = [
    ...leaves.map((leaf) => entryOf(text, bodies, leaf)),
    ...[...ingredients, ...leaves.flatMap(asIngredient)].flatMap((each) =>
      ingredientEntries(each, withClients),
    ),
  ];
  // The format is the JVM's, but the producer that Kafka had until 2.0 has keys and defaults of its own.
  const isOld = entries.some(({ key }) => /(required\.acks|metadata\.broker\.list)$/.test(key));
  return { syntax: 'hocon', client: isOld ? undefined : 'java', entries };
}
