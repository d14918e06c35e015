import type { ReactNode } from 'react';
import { Lab } from '@/components/lab/lab';
import { Page } from '@/components/shell/page';

export default function LabPage(): ReactNode {
  return (
    <Page>
      <Lab />
    </Page>
  );
}
