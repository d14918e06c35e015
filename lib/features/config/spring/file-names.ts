/** Where Spring Boot reads several formats of one name, the later one here wins. */
const FORMATS = ['yaml', 'yml', 'properties'];
const APPLICATION_FILE = new RegExp(`^application(?:-(.+))?\\.(${FORMATS.join('|')})$`);

export interface ApplicationFile {
  /** The profile that switches it on; undefined for the file that always applies. */
  profile?: string;
  /** Its precedence among the files of the same profile. */
  rank: number;
}

/** Null for any name but `application` or `application-<profile>`, as properties or YAML. */
export function applicationFile(name: string): ApplicationFile | null {
  const [, profile, format] = APPLICATION_FILE.exec(name) ?? [];
  return format ? { profile, rank: FORMATS.indexOf(format) } : null;
}

/** Those of a folder's file names that the framework reads together with the given one. */
export function namesBeside(given: string, names: string[]): string[] {
  if (!applicationFile(given)) return [];
  return names.filter((name) => name !== given && applicationFile(name)).toSorted();
}

/** Of several files that were chosen together, the one to check, with the others beside it. */
export function mainName(names: string[]): string | undefined {
  const known = names.filter(applicationFile).toSorted();
  return known.find((name) => !applicationFile(name)?.profile) ?? known[0] ?? names[0];
}
