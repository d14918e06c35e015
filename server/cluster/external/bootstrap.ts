import type { Address } from '../remote/address';

// Kafka's own tools take a listener's name before the address, and ignore it.
const ADDRESS = /^(?:\w+:\/\/)?(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})\/?$/i;
const LAST_PORT = 65_535;

/** Reads a list as in `bootstrap.servers`. Undefined if any part of it is not HOST:PORT. */
export function parseBootstrap(list: string): Address[] | undefined {
  const addresses: Address[] = [];
  for (const part of list.split(/[,\s]+/).filter(Boolean)) {
    const [, ipv6, name, digits] = ADDRESS.exec(part) ?? [];
    const [host, port] = [ipv6 ?? name, Number(digits)];
    if (!host || port < 1 || port > LAST_PORT) return undefined;
    addresses.push({ host, port });
  }
  return addresses.length > 0 ? addresses : undefined;
}
