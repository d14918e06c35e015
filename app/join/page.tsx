import type { ReactNode } from 'react';
import { Participant } from '@/components/pages/room/participant';

export default function JoinPage(): ReactNode {
  return <Participant />;
}
