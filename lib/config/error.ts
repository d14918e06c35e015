export type ConfigErrorCode =
  'binary' | 'tooLarge' | 'tooDeep' | 'tooMany' | 'syntax' | 'duplicateKey' | 'noBreakSpace';

/** A file that cannot be read at all. It never quotes the file, which may hold secrets. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';

  constructor(
    readonly code: ConfigErrorCode,
    readonly line = 1,
    /** The parser's own name for what it met. */
    readonly detail = '',
  ) {
    super(`line ${line}: ${code} ${detail}`.trim());
  }
}
