/** A client id carries the number of its instance, which is how the proxy tells whose a request is. `client` counts its clients. */
export function clientIdOf(role: 'producer' | 'consumer', instance: number, client = 1): string {
  return `acklab-${role}-${instance}${client > 1 ? `.${client}` : ''}`;
}

export function instanceOf(clientId: string | null): number {
  return Number(clientId?.slice(clientId.lastIndexOf('-') + 1)) || 0;
}
