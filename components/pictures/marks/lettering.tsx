import type { ReactNode } from 'react';
import { MONO, MUTED } from './chip';

export const TITLE_SIZE = 12;
export const DETAIL_SIZE = 11;

export function isErrorName(text: string): boolean {
  return /^[A-Z_]+$/.test(text);
}

/** The small print after a mark's title or, with `belowAt`, under it. */
export function Detail({ text, belowAt }: { text: string; belowAt?: number }): ReactNode {
  return (
    <tspan
      {...(belowAt === undefined ? { dx: 5 } : { x: belowAt, dy: 13 })}
      fontSize={DETAIL_SIZE}
      fontWeight={400}
      fontFamily={isErrorName(text) ? MONO : undefined}
      fill={MUTED}
    >
      {text}
    </tspan>
  );
}
