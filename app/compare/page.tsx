import type { ReactNode } from 'react';
import { Compare } from '@/components/compare/compare';
import { Page } from '@/components/shell/page';

export default function ComparePage(): ReactNode {
  return (
    <Page>
      <Compare />
    </Page>
  );
}
