import { ChevronRight } from 'lucide-react';
import { Collapsible } from 'radix-ui';
import { type ReactNode, useState } from 'react';

interface FoldProps {
  title: string;
  summary: string;
  needsAttention?: boolean;
  children: ReactNode;
}

/** A section folded behind its summary. `needsAttention` unfolds it, so that a problem inside is seen. */
export function Fold({ title, summary, needsAttention = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(false);
  if (needsAttention && !open) setOpen(true);
  return (
    <Collapsible.Root open={open} onOpenChange={setOpen} className="border-t">
      <Collapsible.Trigger className="group flex h-10 w-full items-center gap-1.5 short:h-8">
        <ChevronRight
          aria-hidden
          className="size-3.5 shrink-0 text-muted transition-transform group-aria-expanded:rotate-90"
        />
        <span className="font-semibold">{title}</span>
        <span className="ml-auto truncate text-label text-muted">{summary}</span>
      </Collapsible.Trigger>
      <Collapsible.Content className="flex flex-col gap-2.5 pb-3">{children}</Collapsible.Content>
    </Collapsible.Root>
  );
}
