import { z } from 'zod';
import type { Reply } from '@/lib/contract/socket';
import { CONDITION_RANGES, type Conditions, type CostProgress, type CostResult } from './types';

function within(name: keyof Conditions): z.ZodInt {
  const [min, max] = CONDITION_RANGES[name];
  return z.int().min(min).max(max);
}

export const costRequestSchema = z.object({
  cluster: z.enum(['embedded', 'local', 'external']),
  conditions: z.object({
    roundTripMs: within('roundTripMs'),
    batchSize: within('batchSize'),
    sendsAtOnce: within('sendsAtOnce'),
  }),
});

/** What a page and the server say about the price, on the socket that runs use. */
export interface CostClientMessages {
  /** It cancels this browser's earlier one. */
  cost(request: z.output<typeof costRequestSchema>, reply: (reply: Reply<CostResult>) => void): void;
  'cost-cancel'(): void;
}

export interface CostServerMessages {
  'cost-progress'(progress: CostProgress): void;
}
