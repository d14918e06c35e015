import type { ReactNode } from 'react';
import { Compare } from '@/components/pages/compare/compare';
import { Page } from '@/components/panels/shell/page';

export default function ComparePage(): ReactNode {
  return (
    <Page>
      <Compare />
    </Page>
  );
}
