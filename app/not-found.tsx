import type { ReactNode } from 'react';
import { DeadEnd } from '@/components/panels/shell/dead-end';
import { Page } from '@/components/panels/shell/page';

export default function NotFoundPage(): ReactNode {
  return (
    <Page>
      <DeadEnd cause="notFound" />
    </Page>
  );
}
