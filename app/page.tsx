import type { ReactNode } from 'react';
import { Lab } from '@/components/pages/lab/lab';
import { Page } from '@/components/panels/shell/page';

export default function LabPage(): ReactNode {
  return (
    <Page>
      <Lab />
    </Page>
  );
}
