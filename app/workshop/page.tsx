import type { ReactNode } from 'react';
import { Workshop } from '@/components/room/workshop';
import { Page } from '@/components/shell/page';

export default function WorkshopPage(): ReactNode {
  return (
    <Page>
      <Workshop />
    </Page>
  );
}
