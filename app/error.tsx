'use client';

import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/panels/shell/dead-end';
import { Page } from '@/components/panels/shell/page';

export default function ErrorPage({ error }: { error: Error }): ReactNode {
  return (
    <Page>
      <DeadEnd cause="broken">
        <code className="wrap-anywhere rounded-control bg-sunken px-2.5 py-2 text-label">
          {error.message}
        </code>
      </DeadEnd>
    </Page>
  );
}
