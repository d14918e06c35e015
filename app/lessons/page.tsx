import type { ReactNode } from 'react';
import { Lessons } from '@/components/lessons/lessons';
import { Page } from '@/components/shell/page';

export default function LessonsPage(): ReactNode {
  return (
    <Page>
      <Lessons />
    </Page>
  );
}
