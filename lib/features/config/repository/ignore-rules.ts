import ignore, { type Ignore } from 'ignore';

const WILDCARD = /[\\*?[\]!# ]/g;

/** A line of the .gitignore in `folder`, as it would stand in the one at the top. */
function fromTop(line: string, folder: string): string {
  const [, not = '', pattern = ''] = /^(!?)(.*)$/s.exec(line) ?? [];
  const isAnchored = pattern.trimEnd().slice(0, -1).includes('/');
  const within = isAnchored ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return `${not}/${folder.replace(WILDCARD, '\\$&')}${within}`;
}

/** The rules of a repository, seen from one of its folders. Paths are relative to that folder, and a folder's ends in a slash. */
export class IgnoreRules {
  constructor(
    private readonly rules: Ignore = ignore({ ignorecase: false }),
    private readonly folder = '',
  ) {}

  /** With the text of this folder's .gitignore, which beats those above it. */
  with(text: string): IgnoreRules {
    const lines = text
      .split(/\r?\n/)
      .filter((line) => !/^(#|!?\/?\s*$)/.test(line))
      .map((line) => fromTop(line, this.folder));
    return new IgnoreRules(ignore({ ignorecase: false }).add(this.rules).add(lines), this.folder);
  }

  inside(name: string): IgnoreRules {
    return new IgnoreRules(this.rules, `${this.folder}${name}/`);
  }

  ignores(path: string): boolean {
    return this.rules.ignores(this.folder + path);
  }
}
