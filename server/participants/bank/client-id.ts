/** A client id carries the number of its instance, which is how the proxy tells whose a request is. */
export function clientIdOf(role: 'producer' | 'consumer', instance: number): string {
  return `acklab-${role}-${instance}`;
}

export function instanceOf(clientId: string | null): number {
  return Number(clientId?.slice(clientId.lastIndexOf('-') + 1)) || 0;
}
