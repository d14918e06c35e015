import type { ReactNode } from 'react';
import { Lab } from '@/components/pages/lab/lab';
import { TrialPage } from '@/components/pages/trial/trial';

/** The Lab is part of this page, since no other page can be loaded once the command has ended. */
export default function Trial(): ReactNode {
  return <TrialPage lab={<Lab />} />;
}
