import { Properties, type PropertyNode } from 'properties-file/parser';
import { type Edit, insertion, lineEnd, quotedLike, unquoted } from '../text';
import { dotted, type Entry, type Source } from './source';

function entryOf(node: PropertyNode, text: string, starts: number[], section: string): Entry {
  const at = (starts[node.startingLineNumber - 1] ?? 0) + node.leadingWhitespace.length;
  const end = lineEnd(text, starts[node.endingLineNumber - 1] ?? 0);
  const separator = node.separatorLeading + (node.separatorChar ?? '') + node.separatorTrailing;
  const start = Math.min(end, at + node.escapedKey.length + separator.length);
  // Sections make it an INI or TOML file, where quotes and trailing comments are syntax.
  const value = section ? unquoted(node.value.replace(/\s[#;].*/, '').trim()) : node.value.trim();
  return {
    key: dotted(section + node.key),
    written: node.key,
    value,
    at,
    span: { start, end },
    write: (next) => (section ? quotedLike(node.value, next) : next),
    add(path, pairs): Edit {
      const joint = node.separatorChar ? separator : '=';
      const lines = pairs.map(([key, next]) => [...path, key].join('.').slice(section.length) + joint + next);
      return insertion(end, lines.map((line) => `\n${node.leadingWhitespace}${line}`).join(''));
    },
  };
}

export function readProperties(text: string): Source {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), (match) => match.index + 1)];
  const entries: Entry[] = [];
  let part = 0;
  let section = '';
  for (const node of new Properties(text).nodes) {
    // Spring's way to hold several documents in one properties file.
    if (node.type === 'comment' && /^[#!]---\s*$/.test(node.rawLine)) part += 1;
    if (node.type !== 'property') continue;
    if (/^\[[\w.-]+\]$/.test(node.key) && node.value.trim() === '') section = `${node.key.slice(1, -1)}.`;
    else entries.push({ ...entryOf(node, text, starts, section), part });
  }
  return { syntax: 'properties', entries };
}
