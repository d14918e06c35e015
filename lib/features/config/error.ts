import type { Messages } from '@/lib/i18n';

export type ConfigErrorCode = keyof Messages['check']['error'];

/** A file that cannot be read at all. It never quotes the file, which may hold secrets. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(
    readonly code: ConfigErrorCode,
    readonly line = 1,
    /** The parser's own name for what it met, or the profile that nothing names. */
    readonly detail = '',
    /** The profiles that there are. */
    readonly known: string[] = [],
    /** Set where the fault is in a file beside the given one. */
    readonly file?: string,
  ) {
    super(`line ${line}: ${code} ${detail}`.trim());
  }
}
