import type { ReactNode } from 'react';
import { Header } from './header';
import { RoomBar } from './room-bar';

/** The header above one screenful; on a narrow screen the page scrolls instead. */
export function Page({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <div className="contents in-data-projecting:invisible">
        <Header />
        <RoomBar />
      </div>
      {children}
    </div>
  );
}
