import type { ReactNode } from 'react';
import { Check } from '@/components/check/check';
import { Page } from '@/components/shell/page';

export default function CheckPage(): ReactNode {
  return (
    <Page>
      <Check />
    </Page>
  );
}
