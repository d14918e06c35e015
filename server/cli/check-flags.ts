import type { Requirements } from '@/lib/features/config/repository/findings';
import type { CheckOptions } from '@/lib/features/config/types';

export interface Flags extends CheckOptions, Requirements {
  json?: boolean;
  write?: boolean;
  sarif?: string;
  exclude?: string[];
}
