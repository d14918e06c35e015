import { readFileSync } from 'node:fs';
import { Properties, type PropertyNode } from 'properties-file/parser';

/** Its message names the file, the line and the key, but never a value: any value may hold a secret. */
export class ClientConfigError extends Error {
  override readonly name = 'ClientConfigError';
}

/** The entries of a client.properties. As in Kafka, the last of a key counts and values are trimmed. */
export class ClientProperties {
  private readonly entries: Map<string, PropertyNode>;

  constructor(
    private readonly file: string,
    text: string,
  ) {
    this.entries = new Map(new Properties(text).getProperties().map((node) => [node.key, node]));
  }

  get keys(): string[] {
    return [...this.entries.keys()];
  }

  get(key: string): string | undefined {
    const value = this.entries.get(key)?.value.trim();
    if (this.entries.has('config.providers') && /\$\{\w+:.+\}/.test(value ?? '')) {
      throw this.error(
        key,
        `${key} refers to a config provider, which acklab cannot run. Write the value itself.`,
      );
    }
    return value;
  }

  oneOf<Value extends string>(values: readonly Value[], key: string): Value | undefined {
    const given = this.get(key)?.toUpperCase();
    if (given === undefined) return undefined;
    const value = values.find((candidate) => candidate === given);
    if (value) return value;
    throw this.error(
      key,
      `${key} must be one of ${values.join(', ')}, with no quotes or comment on its line.`,
    );
  }

  /** The content of the file that this key names. */
  fileAt(key: string): Buffer | undefined {
    const path = this.get(key);
    if (!path) return undefined;
    try {
      return readFileSync(path);
    } catch (error) {
      throw this.error(
        key,
        `the file that ${key} names cannot be read (${(error as NodeJS.ErrnoException).code}). ` +
          'A relative path starts at the working directory, and a backslash must be doubled.',
      );
    }
  }

  error(key: string, cause: string): ClientConfigError {
    return new ClientConfigError(`${this.file}:${this.entries.get(key)?.startingLineNumber}: ${cause}`);
  }
}
