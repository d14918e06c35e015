import type { ReactNode } from 'react';
import { Check } from '@/components/pages/check/check';
import { Page } from '@/components/panels/shell/page';

export default function CheckPage(): ReactNode {
  return (
    <Page>
      <Check />
    </Page>
  );
}
