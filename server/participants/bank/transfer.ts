import { TRANSFER_EUR } from '@/lib/money';
import type { ClientRecord } from '@/server/clients/driver';
import type { Identify } from '@/server/cluster/cluster';

export const MESSAGE_HEADER = 'acklab-message';

export function accountOf(message: number, keys: number): string | null {
  return keys > 0 ? `account-${(message - 1) % keys}` : null;
}

export function transferRecord(message: number, keys: number): ClientRecord {
  return {
    key: accountOf(message, keys),
    value: `{"transfer":${message},"amountEur":${TRANSFER_EUR}}`,
    headers: { [MESSAGE_HEADER]: String(message) },
  };
}

export const identifyTransfer: Identify = ({ headers }) =>
  Number(headers.find(({ key }) => key === MESSAGE_HEADER)?.value?.toString()) || 0;
