import { Fragment, type ReactNode } from 'react';

/** Lets a long key or address break before a dot, a slash or a value. A zero-width space would do too, but would be copied with it. */
export function Breakable({ children }: { children: string }): ReactNode {
  return children.split(/(?=[./][a-z]|=)/i).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}
