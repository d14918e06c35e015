import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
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
    // Java reads such a byte as Latin-1, and librdkafka passes it on as it is.
    if (value?.includes('\uFFFD'))
      throw this.error(key, `${key} is not UTF-8 text. Write such a letter as an escape, such as \\u00e4.`);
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

  /** The content of the file that this key names. librdkafka also takes a folder of certificates. */
  fileAt(key: string): Buffer | undefined {
    const path = this.get(key);
    if (!path) return undefined;
    try {
      if (!statSync(path).isDirectory()) return readFileSync(path);
      const files = readdirSync(path).map((name) => join(path, name));
      const readable = files.filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
      return Buffer.concat(readable.map((file) => readFileSync(file)));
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
