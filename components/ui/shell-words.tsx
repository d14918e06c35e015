import { Fragment, type ReactNode } from 'react';

/** A command that wraps between its words, and not inside a flag's dashes. It needs no style sheet. */
export function ShellWords({ children }: { children: string }): ReactNode {
  return children
    .split(/(?<= )(--[a-z-]{0,20})/)
    .map((part, index) => (
      <Fragment key={index}>
        {index % 2 ? <span style={{ whiteSpace: 'nowrap' }}>{part}</span> : part}
      </Fragment>
    ));
}
