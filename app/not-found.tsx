import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/shell/dead-end';
import { Page } from '@/components/shell/page';

export default function NotFoundPage(): ReactNode {
  return (
    <Page>
      <DeadEnd cause="notFound" />
    </Page>
  );
}
