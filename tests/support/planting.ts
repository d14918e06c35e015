// Plants markers by the look of a line alone. It shares no reader and no word list with the product.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const FOLDER = 'tests/fixtures/configs';

export const SAMPLES = readdirSync(FOLDER, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && !/^expected.*\.json$/.test(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort()
  .map((path) => ({ path, name: basename(path), text: readFileSync(path, 'utf8') }));

/** Finds every marker, in whatever case and however much of its number was kept. */
export const MARKER = /zqx[a-z]*\d*|80551234/gi;

export const markersIn = (output) => [...new Set(output.match(MARKER))];

export function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const SHAPES = [
  (mark) => mark,
  (mark) => mark.toUpperCase(),
  (mark) => `$${mark}`,
  (mark) => `{noop}${mark}`,
  (mark) => `*${mark}`,
  (mark) => `&${mark}`,
  (mark) => `my old ${mark} phrase`,
  (mark) => `${mark}.example.nl:9093`,
  (mark) => `jdbc:x://${mark}/db;user=${mark};password={${mark}}`,
  (mark) => `${mark}=${mark}`,
  (mark) => `${mark}: ${mark}`,
  (mark) => `${mark}(${mark})`,
  (mark) => `\${SOME_VARIABLE:${mark}}`,
  (mark) => `a#${mark}`,
];

/** What Check shows on purpose. Any other delivery setting takes no word of this kind, so it gets markers too. */
const SHOWN = /transaction(al)?[._-]?id|profile|cloud[._-]?platform|environments/i;
const CODE = /\.(java|kt|scala|cs|[jt]s|py|go|rs)(\.txt)?$/;
const HOST = /[\w-]+(?=\.example\b)|localhost|[a-z][\w-]*(?=\\?:909\d)/g;
const COMMENT = /(?<=(^|\s)(#|\/\/) ).+/g;
const VALUE =
  /(?<=^\s*(- |export )?["']?[\w.%[\]-]+["']?\s*(=|: )\s*["']?)[^\s"'{[|>&][^"'#\r]*?(?=["']?,?\s*(#|$))/g;
const ITEM = /(?<=^\s*- ["']?)[\w.:/-]+(?=["']?\s*$)/g;
const STRING = /(?<=[=:(,[] ?["'])[^"'\\]+(?=["'](?!\s*(:|=>|to |\]\s*=)))/g;

/** A line may get its meaning from the keys above it, or from the `name` beside it. */
function isShownOnPurpose(lines, at) {
  const context = /^\W*(value|name)\b/.test(lines[at])
    ? lines.slice(Math.max(0, at - 1), at + 2)
    : [lines[at]];
  let indent = lines[at].search(/[^\s-]|$/);
  for (const line of lines.slice(0, at).reverse()) {
    if (!/^\s*[^\s#]/.test(line) || line.search(/[^\s-]/) >= indent) continue;
    indent = line.search(/[^\s-]/);
    context.push(line);
  }
  return SHOWN.test(context.toReversed().join('').replace(/[\s:]/g, ''));
}

function placesIn({ name, text }) {
  const lines = text.split('\n');
  const places = [];
  let offset = 0;
  for (const [at, line] of lines.entries()) {
    const values = isShownOnPurpose(lines, at) ? [] : CODE.test(name) ? [STRING] : [VALUE, ITEM, STRING];
    const taken = [];
    for (const pattern of [COMMENT, ...values, HOST]) {
      for (const { 0: found, index } of line.matchAll(pattern)) {
        const [start, end] = [offset + index, offset + index + found.length];
        if (taken.some((place) => start < place.end && place.start < end)) continue;
        taken.push({
          start,
          end,
          isHost: pattern === HOST,
          isComment: pattern === COMMENT,
          isItem: pattern === ITEM,
        });
      }
    }
    places.push(...taken.sort((a, b) => a.start - b.start));
    offset += line.length + 1;
  }
  return places;
}

/**
 * The sample with markers in its values, comments and hosts. `everywhere` keeps the file well formed and most of its
 * meaning; otherwise a few places get awkward values, which may well break it.
 */
export function planted(sample, random, everywhere) {
  const all = placesIn(sample);
  const chosen = new Set(everywhere ? all : [0, 1].map(() => all[random(all.length)]));
  const sign =
    /\.(py|sh)(\.txt)?$/.test(sample.name) || !(CODE.test(sample.name) || sample.name.endsWith('.json'))
      ? '#'
      : '//';
  let { text } = sample;
  for (const [index, place] of [...all.entries()].reverse()) {
    if (!chosen.has(place)) continue;
    const old = text.slice(place.start, place.end);
    const mark = `zqx${index}`;
    // The names of keys and variables, and the values that a verdict needs, stay in a file that should be judged.
    if (
      everywhere &&
      !place.isComment &&
      /^(-?\d+|all|Leader|None|true|false|[A-Z_]+|.*[$=].*|read_.*|exactly.*)$/.test(old)
    )
      continue;
    const next = place.isHost ? mark : everywhere ? `${mark}-${old}` : SHAPES[random(SHAPES.length)](mark);
    // In a list, that shape would be a key.
    if (place.isItem && next.includes(': ')) continue;
    text = text.slice(0, place.start) + next + text.slice(place.end);
  }
  return `${text.replace(/\n?$/, '\n')}${sign} ${SHAPES[random(SHAPES.length)]('zqxend')} pin=80551234\n`;
}
