import { groupedBy } from '@/lib/collections';
import { lookUp } from '../clients/client';
import { lineEnd, type Span, withoutCommentLines } from '../text';
import { readCommands } from './commands';
import { marker, ROLES, sighting } from './sightings';
import type { Entry, Pair, Role, Source } from './source';
import { isIndex, shifted } from './source';
import { asVariables, jsonIn, readFlags, variableKey } from './variables';
import type { YamlEntry } from './yaml';

const ENVIRONMENT = /^(environment|env|extraEnv|extraEnvVars|envVars)$/;
const COMMAND = /^(command|args|entrypoint)$/;
const LOAD_TEST = /\bkafka-producer-perf-test\b/;
const quoted = (pairs: Pair[]): Pair[] => pairs.map(([key, value]) => [key, `"${value}"`]);

/** Reads a file that stands inside this one. */
type ReadInner = (span: Span, fileName: string) => Source[];

function valueFor(entries: YamlEntry[], key: string): string | undefined {
  return entries.find((entry) => entry.key === key)?.value;
}

/** `NAME: value` */
function fromMap(entry: YamlEntry): Entry {
  const name = entry.path.at(-1) ?? '';
  return {
    ...entry,
    ...variableKey(name),
    // Compose takes a name without a value from the shell.
    open: entry.span.start === entry.span.end ? name : undefined,
    add: (path, pairs) => entry.add(entry.path.slice(0, -1), quoted(asVariables(name, path, pairs))),
  };
}

/** `- NAME=value` */
function fromText(entry: YamlEntry, text: string): Entry {
  const [name = '', ...value] = entry.value.split('=');
  const raw = text.slice(entry.span.start, entry.span.end);
  const end = entry.span.end - (/^["']/.test(raw) ? 1 : 0);
  const isOpen = value.length === 0;
  return {
    ...entry,
    ...variableKey(name.trim()),
    value: value.join('=').trim(),
    open: isOpen ? name : undefined,
    span: { start: isOpen ? end : entry.span.start + raw.indexOf('=') + 1, end },
    write: (next) => (isOpen ? `=${next}` : next),
    add: (path, pairs) => entry.addItems(asVariables(name, path, pairs).map((pair) => pair.join('='))),
  };
}

/** `- name: NAME` with `value` or `valueFrom` */
function fromFields(item: YamlEntry[], depth: number, maps: Map<string, Entry[]>): Entry[] {
  const field = (key: string): YamlEntry | undefined =>
    item.find(({ path }) => path.slice(depth).join('.') === key);
  const name = field('name');
  if (!name) return [];
  const [map, key] = ['name', 'key'].map((part) => field(`valueFrom.configMapKeyRef.${part}`)?.value);
  const holder = field('value') ?? maps.get(map ?? '')?.find((entry) => entry.written === key);
  const add: Entry['add'] = (path, pairs) =>
    name.addItems(
      quoted(asVariables(name.value, path, pairs)).map(([key, value]) =>
        Object.entries({ name: key, value }),
      ),
    );
  if (holder) return [{ ...holder, ...variableKey(name.value), add }];
  // The value lives outside this file, so an edit can only name it.
  const span = { start: name.span.end, end: name.span.end };
  return [{ ...name, ...variableKey(name.value), value: '', open: name.value, span, write: () => '', add }];
}

function flagsOf(entry: YamlEntry, text: string): Entry[] {
  const flags = readFlags(text.slice(entry.span.start, entry.span.end), entry.span.start);
  const [lead] = /^(-D|--)(?=\S+$)/.exec(entry.value) ?? [];
  if (!lead || !isIndex(entry.path.at(-1))) return flags;
  const add: Entry['add'] = (path, pairs) =>
    entry.addItems(asVariables('.', path, pairs).map((pair) => lead + pair.join('=')));
  return flags.map((flag) => ({ ...flag, add }));
}

/** Applications have keys named `env` too. A container's holds a list, or a flat map of variables' names. */
function isEnvironment(path: string[], depth: number): boolean {
  if (!ENVIRONMENT.test(path[depth] ?? '') || path[0] === 'spring' || path[0]?.startsWith('spring.'))
    return false;
  const [name = '', ...deeper] = path.slice(depth + 1);
  const isService = depth === 2 && path[0] === 'services';
  return (
    isIndex(name) ||
    (deeper.length === 0 && (isService || /^[A-Z][A-Z\d_]*$|__|^(spring|quarkus|mp|kafka)\./.test(name)))
  );
}

function ownerDepth({ path }: YamlEntry): number {
  return path.findLastIndex(
    (segment, depth) =>
      isEnvironment(path, depth) ||
      segment === 'envFrom' ||
      (COMMAND.test(segment) && (depth === path.length - 1 || isIndex(path[depth + 1]))),
  );
}

function container(entries: YamlEntry[], all: YamlEntry[], text: string, maps: Map<string, Entry[]>): Source {
  const depth = ownerDepth(entries[0] as YamlEntry);
  const owner = entries[0]?.path.slice(0, depth) ?? [];
  const environment = entries.filter(({ path }) => ENVIRONMENT.test(path[depth] ?? ''));
  const variables = [...groupedBy(environment, ({ path }) => path[depth + 1]).values()].flatMap((item) => {
    const [first] = item as [YamlEntry];
    if (first.path.length > depth + 2) return fromFields(item, depth + 2, maps);
    return [isIndex(first.path.at(-1)) ? fromText(first, text) : fromMap(first)];
  });
  const imported = entries.flatMap(({ key, value }) =>
    key.endsWith('configMapRef.name') ? (maps.get(value) ?? []) : [],
  );
  return {
    syntax: 'env',
    name: isIndex(owner.at(-1)) ? valueFor(all, [...owner, 'name'].join('.')) : owner.at(-1),
    entries: [
      ...imported,
      ...variables,
      ...entries.flatMap((entry) => flagsOf(entry, text)),
      ...jsonIn(text, variables),
    ],
  };
}

function containers(document: YamlEntry[], text: string, maps: Map<string, Entry[]>): Source[] {
  const owned = document.filter((entry) => ownerDepth(entry) >= 0 && !entry.key.startsWith('x-'));
  const byOwner = groupedBy(owned, (entry) => entry.path.slice(0, ownerDepth(entry)).join('.'));
  return [...byOwner.values()].map((entries) => container(entries, document, text, maps));
}

/** Strimzi names a connector's class, and says that something is a worker, outside the configuration. */
function strimzi(document: YamlEntry[], kind: string): Entry[] {
  return document.map((entry) => {
    if (entry.key === 'spec.class') return { ...entry, key: 'spec.config.connector.class' };
    return entry.key === 'kind' && kind === 'KafkaConnect'
      ? { ...entry, key: 'spec.config.plugin.path' }
      : entry;
  });
}

const READ_KINDS = { KafkaMirrorMaker2: 'mirror-maker', DebeziumServer: 'debezium-server' } as const;

/** Other resources whose operator runs a Kafka client, with its roles. */
const UNREAD_KINDS: [kind: RegExp, roles: readonly Role[]][] = [
  [/^Kafka(MirrorMaker|Bridge|Channel)$/, ROLES],
  [/^KafkaSink$/, ['producer']],
  [/^KafkaSource$/, ['consumer']],
  [/^(pubsub|bindings)\.kafka$/, ROLES],
];

function unreadResource(document: YamlEntry[], kind: string): Source[] {
  const type = kind === 'Component' ? (valueFor(document, 'spec.type') ?? '') : kind;
  const roles = UNREAD_KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? [];
  const at = document.find(({ key }) => key === 'kind')?.at ?? 0;
  const client = kind === 'Component' ? 'other' : 'java';
  return roles.map((role) =>
    sighting(role, client, marker(at, 'kind', { code: 'notModelled', detail: type })),
  );
}

/** A load test in a container's command. It is read where it stands as one line, or in a script that keeps its lines. */
function loadTests(entries: YamlEntry[], text: string): Source[] {
  return entries
    .filter(({ value, path }) => LOAD_TEST.test(value) && path.some((segment) => COMMAND.test(segment)))
    .flatMap(({ span: { start, end }, at }) => {
      const raw = text.slice(start, end);
      if (raw.includes('\n') && !raw.startsWith('|'))
        return sighting('producer', 'java', marker(at, '', { code: 'notRecognised' }));
      return readCommands(withoutCommentLines(raw)).map((source) => shifted(source, start));
    });
}

/** Compose files, Kubernetes manifests and Helm values hold the settings of other programs. */
export function readDeployments(documents: YamlEntry[][], text: string, readInner: ReadInner): Source[] {
  const isData = ({ path }: YamlEntry): boolean =>
    path.length === 2 && /^(data|stringData)$/.test(path[0] ?? '');
  const isFile = (entry: YamlEntry): boolean => /^[|>]/.test(text.charAt(entry.span.start));
  const nameOf = (document: YamlEntry[]): string => valueFor(document, 'metadata.name') ?? '';
  const configMaps = documents.filter((document) => valueFor(document, 'kind') === 'ConfigMap');
  const maps = new Map(
    configMaps.map((map) => [
      nameOf(map),
      map.filter((entry) => isData(entry) && !isFile(entry)).map(fromMap),
    ]),
  );
  // A bare list was cut from below `env:` or `environment:`.
  const asListed = (entry: YamlEntry): YamlEntry =>
    isIndex(entry.path[0]) && ownerDepth(entry) < 0 ? { ...entry, path: ['env', ...entry.path] } : entry;
  const running = documents.flatMap((document) => containers(document.map(asListed), text, maps));
  const used = new Set(running.flatMap(({ entries }) => entries.map(({ span }) => span.start)));
  const unused = [...maps].filter(([, entries]) => !entries.some(({ span }) => used.has(span.start)));
  const files = documents
    .flat()
    .filter(
      (entry) => isFile(entry) && (isData(entry) || /\.(properties|ya?ml|json|conf|env)$/.test(entry.key)),
    )
    .flatMap(({ span, path }) => {
      const name = path.at(-1) ?? '';
      const inner = readInner({ start: lineEnd(text, span.start), end: span.end }, name);
      return inner.map((source) => ({ name, ...source }));
    });
  const resources = documents.flatMap((document): Source[] => {
    const kind = valueFor(document, 'kind') ?? '';
    const name = nameOf(document);
    if (/^Kafka(Connect|Connector|Topic)?$/.test(kind))
      return [{ syntax: 'yaml', name, entries: strimzi(document, kind) }];
    const framework = lookUp(READ_KINDS, kind);
    if (framework) return [{ syntax: 'yaml', name, framework, entries: document }];
    return unreadResource(document, kind).map((source) => ({ ...source, name }));
  });
  const rest = documents
    .filter((document) => !valueFor(document, 'apiVersion'))
    .flat()
    .filter((entry) => ownerDepth(entry) < 0 || entry.path.length === ownerDepth(entry) + 1)
    .filter((entry) => !/^(x-|services\.[^.]+\.(labels|deploy|healthcheck)\.)/.test(entry.key));
  // A few lines cut from an `environment:` block.
  const entries = rest.map((entry) => (/^[A-Z][A-Z\d]*_\w+$/.test(entry.key) ? fromMap(entry) : entry));
  return [
    { syntax: 'yaml', entries },
    ...unused.map(([name, entries]): Source => ({ syntax: 'env', name, entries })),
    ...files,
    ...running,
    ...resources,
    ...loadTests(documents.flat(), text),
  ];
}
