import type { ReactNode } from 'react';
import { Lessons } from '@/components/pages/lessons/lessons';
import { Page } from '@/components/panels/shell/page';

export default function LessonsPage(): ReactNode {
  return (
    <Page>
      <Lessons />
    </Page>
  );
}
