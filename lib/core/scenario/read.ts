import { type Document, isMap, isNode, isScalar, isSeq, type LineCounter, visit } from 'yaml';
import { LIMITS } from '@/lib/limits';
import { type ParseOptions, parseScenario } from './parse';
import type { ProblemFacts } from './problem';
import { type KeyPath, ScenarioError, type ScenarioProblem } from './problem';
import type { Scenario } from './types';
import { yamlDocuments } from './yaml-documents';

function refuse(code: ScenarioProblem['code'], message: string, line = 1): never {
  throw new ScenarioError([{ code, path: [], message, line }]);
}

type Flaw = Extract<ProblemFacts, { of: 'text' }>['flaw'];

const YAML_FLAWS: Record<string, Flaw> = { TAB_AS_INDENT: 'tab', DUPLICATE_KEY: 'twice' };

function refuseText(flaw: Flaw, message: string, line = 1, detail?: string): never {
  throw new ScenarioError([{ code: 'syntax', path: [], message, line, facts: { of: 'text', flaw, detail } }]);
}

/** Where the key at `path` stands, or else the nearest part of the path that is written. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && `${item.key.value}` === key)
      : null;
    const item = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(item)) break;
    offset = item.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}

function soleDocument(documents: Document.Parsed[], lines: LineCounter, noun: string): Document {
  const [error] = documents.flatMap((document) => document.errors);
  if (error)
    refuseText(
      YAML_FLAWS[error.code] ?? 'yaml',
      `not valid YAML or JSON: ${error.message}`,
      lines.linePos(error.pos[0]).line,
      error.message,
    );
  const [first, second] = documents.filter(
    ({ contents }) => !(isScalar(contents) && contents.value === null),
  );
  if (!first)
    refuseText('empty', `the file is empty${noun === 'scenario' ? '; the smallest scenario is {}' : ''}`);
  if (second) {
    refuseText(
      'second',
      `a file holds one ${noun}, and a second begins here`,
      lines.linePos(second.range[0]).line,
    );
  }
  return first;
}

/** In German 1.000 is a thousand, to YAML it is one. Kept as text, it is refused wherever it is ambiguous. */
function keepDottedThousandsAsText(document: Document): void {
  visit(document, {
    Scalar: (_key, scalar) => {
      if (/^[1-9]\d{0,2}\.000$/.test(scalar.source ?? '')) scalar.value = scalar.source;
    },
  });
}

function plainData(document: Document): unknown {
  keepDottedThousandsAsText(document);
  try {
    return document.toJS();
  } catch (error) {
    return refuse('syntax', `its YAML aliases cannot be resolved: ${(error as Error).message}`);
  }
}

/** Undoes what copying from a web page or a chat does to a file. Every line keeps its number. */
function asWritten(pasted: string): string {
  return pasted
    .replace(/\r\n?/g, '\n')
    .replace(/^(\s*)```\w*[ \t]*(\n[\s\S]*\n)```\s*$/, '$1$2')
    .replace(/(?<=^[ \u00A0-]{0,200}|[:,{[][ \u00A0]{0,200})\u00A0/gm, ' ');
}

/** Reads YAML or JSON text that is, or holds, a scenario. Throws a ScenarioError whose problems carry their lines. */
export function readChecked<Value>(pasted: string, noun: string, check: (written: unknown) => Value): Value {
  if (new TextEncoder().encode(pasted).length > LIMITS.scenarioBytes) {
    refuse('limit', `a ${noun} may be at most ${LIMITS.scenarioBytes / 1024} KB`);
  }
  const { documents, lines, tooDeepAtLine } = yamlDocuments(asWritten(pasted), { merge: true });
  if (tooDeepAtLine)
    refuse('limit', `the ${noun} is nested deeper than ${LIMITS.nesting} levels`, tooDeepAtLine);
  const document = soleDocument(documents, lines, noun);
  const written = plainData(document);
  try {
    return check(written);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(
      error.problems.map((problem) => ({
        ...problem,
        line: lines.linePos(offsetOf(document, problem.path)).line,
      })),
    );
  }
}

export function readScenario(text: string, options?: ParseOptions): Scenario {
  return readChecked(text, 'scenario', (written) => parseScenario(written, options));
}

export function readScenarioBytes(bytes: Uint8Array, options?: ParseOptions): Scenario {
  return readScenario(utf8Text(bytes), options);
}

export function utf8Text(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  const unreadable = text.search(/[\0\uFFFD]/);
  if (unreadable >= 0 && bytes.length <= LIMITS.scenarioBytes) {
    refuseText(
      'encoding',
      'this is not UTF-8 text; save the file as UTF-8',
      text.slice(0, unreadable).split('\n').length,
    );
  }
  return text;
}
