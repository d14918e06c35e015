import { ERROR_CODES, type ErrorName } from '@/lib/core/kafka/errors';

/** An error as most answers carry it. */
export interface Refusal {
  errorCode: number;
  errorMessage: string;
}

export function refusal(error: ErrorName, errorMessage: string): Refusal {
  return { errorCode: ERROR_CODES[error], errorMessage };
}
