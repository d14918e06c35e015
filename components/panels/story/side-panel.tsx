import type { ReactNode } from 'react';
import { Card } from '@/components/ui/card';

/** As high as the pictures beside it, whatever it holds. Where they leave no room, it stands below. */
export function SidePanel({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Card
      aria-label={label}
      className="relative @max-[900px]:h-[420px] @max-[900px]:w-auto w-[300px] shrink-0 overflow-hidden"
    >
      <div className="absolute inset-0 flex flex-col">{children}</div>
    </Card>
  );
}
