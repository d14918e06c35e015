import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface PromptProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

/** Fills a page on which there is one thing to do, or nothing but to wait. */
export function Prompt({ icon: Icon, title, text, children }: PromptProps): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-3 px-2 py-8 text-center stage:max-w-[860px] stage:gap-4">
      <Icon aria-hidden className="mb-1 size-14 rounded-card border bg-card p-3.5 stage:size-20 stage:p-5" />
      <h2 className="text-balance font-semibold text-[22px]/[1.25] tracking-tight stage:text-[40px]/[48px]">
        {title}
      </h2>
      {text && (
        <p className="mb-2 text-pretty text-[16px]/[1.45] text-muted stage:text-[24px]/[34px]">{text}</p>
      )}
      {children}
    </div>
  );
}
