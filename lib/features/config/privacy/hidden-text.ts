import { showCode } from './code';
import { showJson } from './json';
import { showLines } from './lines';
import { Stencil } from './stencil';
import { showYaml } from './yaml';

const FENCE =
  /^[ \t]*(?<open>(?:```|~~~)(?:(?:ya?ml|properties|json|java|sh|bash|env|ini|text)\b)?).*\r?\n(?<body>[\s\S]*?)^[ \t]*(?<close>```|~~~)/dgm;
const CODE_FILE = /\.(java|kt|kts|scala|groovy|cs|[cm]?[jt]sx?|py|go|rs)(\.txt)?$/;
const DATA_FILE = /\.(properties|ya?ml|json|conf|config|env|ini|toml|log|sh)(\.txt)?$/;
const CODE =
  /^[ \t]*(import|using|package|from \S+ import|const|let|var|val|def|func|(public |private |final )*class) [\w."{(]|^[ \t]*[\w.]+\.(put|set\w*)\(|\bKafkaSink\.(<|builder)|\btransport: Transport\.KAFKA|^[ \t]*\w+ = ([\w.]*(Producer|Consumer)\(|\{\s*["'])/m;
/** Parsers take far more memory than their text. */
const MOST_PARSED_ITEMS = 60_000;
const MOST_FILES_DEEP = 3;
const MOST_RECENT = 8;

/** False, with nothing shown, unless it is Markdown with code blocks. Its prose stays hidden. */
function showFences(file: Stencil, showInner: (inner: Stencil) => void): boolean {
  const fences = [...file.text.matchAll(FENCE)];
  for (const fence of fences) {
    for (const mark of ['open', 'close']) file.group(fence, mark).show();
    showInner(file.group(fence, 'body'));
  }
  return fences.length > 0;
}

/** The choice of reader only decides how much is legible: each shows nothing but what it is sure of. */
function showFile(file: Stencil, name: string, depth: number): void {
  const { text } = file;
  const showInner = (inner: Stencil, innerName = ''): void => showFile(inner, innerName, depth + 1);
  const [isCode, isData, isYaml, isProse] = [CODE_FILE, DATA_FILE, /\.ya?ml$/, /\.(md|markdown|log)$/].map(
    (ending) => ending.test(name),
  );
  if (depth > MOST_FILES_DEEP || (!isCode && !isData && showFences(file, showInner))) return;
  const isParsed =
    !isCode && !isProse && text.split(/[\n,;]/, MOST_PARSED_ITEMS + 1).length <= MOST_PARSED_ITEMS;
  // In a properties file, the line after a backslash belongs to the value, though YAML would take it for a key.
  const mayBeYaml = isYaml || !(/\.(properties|env)$/.test(name) || /^[^\s=:]+[=:].*\\[ \t\r]*$/m.test(text));
  if (isParsed && (showJson(file) || (mayBeYaml && showYaml(file, showInner)))) return;
  const isBrokenYaml = isYaml || /^[ \t]*["']?[\w.-]+["']?:[ \t\r]*$/m.test(text);
  if (isCode || (!isData && !isProse && CODE.test(text))) showCode(file);
  else showLines(file, !isBrokenYaml && !isProse);
}

function hide(text: string, name: string, discreet: boolean): string {
  const file = new Stencil(text.replace(/\r(?!\n)/g, '\n'), discreet);
  const bom = text.startsWith('\uFEFF') ? 1 : 0;
  file.show(0, bom);
  showFile(file.part(bom), name.toLowerCase(), 0);
  return file.toString();
}

/** The view, the result and every diff ask for the same few files. */
let recent: { text: string; name: string; discreet: boolean; hidden: string }[] = [];

/**
 * The file, line for line, with its keys, its structure, its delivery settings, and plain numbers and switches.
 * All else is masked. `discreet` is for an audience, and hides ids and the names in keys as well.
 */
export function hiddenText(text: string, name = '', discreet = false): string {
  const known = recent.find((each) => each.text === text && each.name === name && each.discreet === discreet);
  const entry = known ?? { text, name, discreet, hidden: hide(text, name, discreet) };
  recent = [entry, ...recent.filter((each) => each !== entry)].slice(0, MOST_RECENT);
  return entry.hidden;
}
