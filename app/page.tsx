import type { ReactNode } from 'react';
import { Lab } from '@/components/lab/lab';
import { WordedForItsRun } from '@/components/lab/own-run';
import { Page } from '@/components/shell/page';

export default function LabPage(): ReactNode {
  return (
    <Page>
      <WordedForItsRun>
        <Lab />
      </WordedForItsRun>
    </Page>
  );
}
