import type { ReactNode } from 'react';
import { Present } from '@/components/present/present';
import { Page } from '@/components/shell/page';

export default function PresentPage(): ReactNode {
  return (
    <Page>
      <Present />
    </Page>
  );
}
