import type { ReactNode } from 'react';
import { textWidth } from '@/components/marks/text-width';

export interface Pointer {
  name: string;
  x: number;
  text: string;
}

/** Two places in a log, of which `behind` is never ahead. Their labels face away from each other. */
export function PointerPair({ behind, ahead }: { behind?: Pointer; ahead?: Pointer }): ReactNode {
  const behindEnd = behind ? Math.max(behind.x - 5, textWidth(behind.text, 11)) : 0;
  const label = 'absolute top-0 whitespace-nowrap';
  return (
    <div className="relative h-4 text-fact text-muted">
      {[behind, ahead].map(
        (pointer) =>
          pointer && (
            <span
              key={pointer.name}
              className="absolute top-0 h-3.5 w-[1.5px] bg-ink"
              style={{ left: pointer.x - 1 }}
            />
          ),
      )}
      {behind && (
        <span
          data-pointer={behind.name}
          className={`${label} -translate-x-full bg-card`}
          style={{ left: behindEnd }}
        >
          {behind.text}
        </span>
      )}
      {ahead && (
        <span
          data-pointer={ahead.name}
          className={label}
          style={{ left: Math.max(ahead.x + 5, behindEnd + 10) }}
        >
          {ahead.text}
        </span>
      )}
    </div>
  );
}
