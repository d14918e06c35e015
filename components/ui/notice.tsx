import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function Notice({ icon: Icon, title, children, action }: NoticeProps): ReactNode {
  return (
    <div
      role="status"
      className="flex shrink-0 items-center gap-2.5 rounded-control border border-strong bg-card px-3 py-1.5 text-label"
    >
      <Icon aria-hidden className="size-4 shrink-0" />
      <p className="min-w-0 flex-1">
        <strong className="font-semibold">{title}</strong> {children}
      </p>
      {action}
    </div>
  );
}
