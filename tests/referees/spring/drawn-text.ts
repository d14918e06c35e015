import { stringify } from 'yaml';
import type { Dice } from './dice';
import type { Key } from './drawn-keys';

/** The names that are the application's own, and so have one spelling. */
const isOwnName = (element: string, before = '') =>
  /^(bindings|binders|functions|group)$/.test(before) || element === 'app';

function spelled(dice: Dice, { path }: Key, style: number): string[] {
  return path.split('.').map((element, index, all) => {
    if (isOwnName(element, all[index - 1]) || dice.chance(50)) return element;
    if (style === 1) return element.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
    return style === 2 ? element.replaceAll('-', '_') : element;
  });
}

/** A document names a property once, unless YAML is to be invalid. */
function distinct(keys: Key[]): Key[] {
  return [...new Map(keys.map((key) => [`${key.path}.${key.inMap}`, key])).values()];
}

function asProperties(dice: Dice, keys: Key[]): string {
  const [style, joint] = [dice.upTo(2), dice.pick('=', '=', ' = ', ': ')];
  return keys
    .flatMap((key) => {
      const inMap =
        key.inMap && (key.path.startsWith('spring') && dice.chance(25) ? `[${key.inMap}]` : `.${key.inMap}`);
      const name = spelled(dice, key, style).join('.') + (inMap ?? '');
      if (typeof key.value === 'string') return name + joint + key.value;
      if (dice.chance(50)) return name + joint + key.value.join(dice.pick(',', ', '));
      return key.value.map((item, index) => `${name}[${index}]${joint}${item}`);
    })
    .join('\n');
}

function asYaml(dice: Dice, keys: Key[]): string {
  const style = dice.upTo(2);
  const tree = {};
  for (const key of distinct(keys)) {
    const elements = spelled(dice, key, style);
    // The last levels may be joined with dots.
    const depth = dice.chance(70) ? elements.length : dice.upTo(elements.length - 1);
    const levels = [
      ...elements.slice(0, depth),
      ...(depth < elements.length ? [elements.slice(depth).join('.')] : []),
    ];
    if (key.inMap) levels.push(...(dice.chance(25) ? key.inMap.split('.') : [key.inMap]));
    const isTaken = (node, level: string) =>
      level in node && (typeof node[level] !== 'object' || Array.isArray(node[level]));
    let node = tree;
    while (levels.length > 1 && !isTaken(node, levels[0])) {
      const level = levels.shift();
      node[level] ??= {};
      node = node[level];
    }
    const isList = Array.isArray(key.value) && dice.chance(50);
    const text = isList ? key.value : [key.value].flat().join(dice.pick(',', ', '));
    node[levels.join('.')] =
      /^(-?\d+|true|false)$/.test(`${text}`) && !isList && dice.chance(80) ? JSON.parse(`${text}`) : text;
  }
  return stringify(tree, { version: '1.1', indent: dice.pick(2, 2, 4), lineWidth: 0 }).trimEnd();
}

export function fileText(dice: Dice, name: string, documents: Key[][]): string {
  const isYaml = !name.endsWith('.properties');
  const texts = documents.map((keys) => (isYaml ? asYaml(dice, keys) : asProperties(dice, keys)));
  const text = `${dice.chance(5) && texts[0].startsWith('spring') ? '\uFEFF' : ''}${texts.join(isYaml ? '\n---\n' : '\n#---\n')}${dice.pick('\n', '\n', '')}`;
  return dice.chance(10) ? text.replaceAll('\n', '\r\n') : text;
}

/** A dash is left out, or becomes an underscore. */
export function variablesText(dice: Dice, keys: Key[]): string {
  const lines = distinct(keys).map(({ path, inMap, value }) => {
    const name = [path.replaceAll('-', dice.pick('', '_')), ...(inMap ? [inMap] : [])].join('.');
    return `${name.replace(/[.-]/g, '_').toUpperCase()}=${value}`;
  });
  return `${lines.join('\n')}\n`;
}
