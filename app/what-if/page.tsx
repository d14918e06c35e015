import type { ReactNode } from 'react';
import { WhatIf } from '@/components/pages/what-if/what-if';
import { Page } from '@/components/panels/shell/page';

export default function WhatIfPage(): ReactNode {
  return (
    <Page>
      <WhatIf />
    </Page>
  );
}
