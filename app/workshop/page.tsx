import type { ReactNode } from 'react';
import { Workshop } from '@/components/pages/room/workshop';
import { Page } from '@/components/panels/shell/page';

export default function WorkshopPage(): ReactNode {
  return (
    <Page>
      <Workshop />
    </Page>
  );
}
