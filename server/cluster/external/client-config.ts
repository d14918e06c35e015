import type { ConnectionOptions } from 'node:tls';
import { ClientConfigError, ClientProperties } from './client-properties';
import { tlsOptions } from './tls-options';

const PROTOCOLS = ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'] as const;
const MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512'] as const;
const JAAS_OPTION = /([\w.]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;"']+))/g;

export interface Credentials {
  mechanism: (typeof MECHANISMS)[number];
  username: string;
  password: string;
}

export interface Security {
  tls?: ConnectionOptions;
  sasl?: Credentials;
}

/** Reads how to connect from a client.properties of the Java client or of librdkafka. Other keys are ignored. */
export function readClientConfig(file: string, content: Uint8Array): Security {
  const text = new TextDecoder().decode(content);
  if (text.includes('\0'))
    throw new ClientConfigError(`${file}: the client configuration is not UTF-8 text.`);
  const properties = new ClientProperties(file, text);
  if (properties.keys.length === 0)
    throw new ClientConfigError(`${file}: the client configuration is empty.`);
  const protocol = properties.oneOf(PROTOCOLS, 'security.protocol');
  if (!protocol) {
    const hint = properties.keys.find((key) => /(^|\.)(sasl\.|ssl\.|security\.protocol$)/.test(key));
    if (!hint) return {};
    throw properties.error(hint, `security.protocol is missing. Set it to one of ${PROTOCOLS.join(', ')}.`);
  }
  return {
    ...(protocol.endsWith('SSL') && { tls: tlsOptions(properties) }),
    ...(protocol.startsWith('SASL') && { sasl: credentials(properties) }),
  };
}

function credentials(properties: ClientProperties): Credentials {
  const mechanism =
    properties.oneOf(MECHANISMS, 'sasl.mechanism') ?? properties.oneOf(MECHANISMS, 'sasl.mechanisms');
  if (!mechanism) {
    throw properties.error(
      'security.protocol',
      `sasl.mechanism is missing. Set it to one of ${MECHANISMS.join(', ')}.`,
    );
  }
  const jaas = jaasOptions(properties.get('sasl.jaas.config') ?? '');
  const username = jaas.get('username') ?? properties.get('sasl.username');
  const password = jaas.get('password') ?? properties.get('sasl.password');
  if (!username || !password) {
    throw properties.error(
      properties.get('sasl.jaas.config') ? 'sasl.jaas.config' : 'security.protocol',
      `the SASL ${username ? 'password' : 'user name'} is missing. Give username="…" and password="…" in ` +
        'sasl.jaas.config (end each of its lines but the last with a backslash), or sasl.username and sasl.password.',
    );
  }
  return { mechanism, username, password };
}

function jaasOptions(entry: string): Map<string | undefined, string | undefined> {
  return new Map(
    [...entry.matchAll(JAAS_OPTION)].map(([, name, double, single, bare]) => [
      name,
      (double ?? single)?.replace(/\\(.)/g, '$1') ?? bare,
    ]),
  );
}
