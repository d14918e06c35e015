import type { ReactNode } from 'react';
import { Present } from '@/components/pages/present/present';
import { Page } from '@/components/panels/shell/page';

export default function PresentPage(): ReactNode {
  return (
    <Page>
      <Present />
    </Page>
  );
}
