import type { Message } from 'kafkajs';
import { TRANSFER_EUR } from '@/lib/money';

export const MESSAGE_HEADER = 'acklab-message';

export function accountOf(message: number, keys: number): string | null {
  return keys > 0 ? `account-${(message - 1) % keys}` : null;
}

export function transferRecord(message: number, keys: number): Message {
  return {
    key: accountOf(message, keys),
    value: `{"transfer":${message},"amountEur":${TRANSFER_EUR}}`,
    headers: { [MESSAGE_HEADER]: String(message) },
  };
}

export function identifyTransfer({ headers }: { headers: { key: string; value: Buffer | null }[] }): number {
  return Number(headers.find(({ key }) => key === MESSAGE_HEADER)?.value?.toString()) || 0;
}
