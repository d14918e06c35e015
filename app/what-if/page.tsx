import type { ReactNode } from 'react';
import { Page } from '@/components/shell/page';
import { WhatIf } from '@/components/what-if/what-if';

export default function WhatIfPage(): ReactNode {
  return (
    <Page>
      <WhatIf />
    </Page>
  );
}
