import { Fragment, type ReactNode } from 'react';
import { OUTCOMES, type OutcomeKind } from '@/components/ui/outcome';

interface SectionProps {
  title: string;
  whole?: boolean;
  children: ReactNode;
}

/** `whole` keeps it on one page. */
export function Section({ title, whole, children }: SectionProps): ReactNode {
  return (
    <section className={whole ? 'whole' : undefined}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A report is rendered once, so its lists need no keys of their own. */
export function each<Item>(
  items: readonly Item[],
  render: (item: Item, index: number) => ReactNode,
): ReactNode {
  return items.map((item, index) => <Fragment key={index}>{render(item, index)}</Fragment>);
}

/** The first cell of a row is its heading. */
export function Table({ head, rows }: { head?: ReactNode[]; rows: ReactNode[][] }): ReactNode {
  return (
    <table>
      {head && (
        <thead>
          <tr>
            {each(head, (cell) => (
              <th scope="col">{cell}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {each(rows, (row) => (
          <tr>
            {each(row, (cell, column) => (column === 0 ? <th scope="row">{cell}</th> : <td>{cell}</td>))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Words in an outcome's colour, after its symbol. */
export function Outcome({ kind, children }: { kind: OutcomeKind; children: ReactNode }): ReactNode {
  const { Icon, svg } = OUTCOMES[kind];
  return (
    <span className="outcome" style={{ color: svg.text }}>
      <Icon aria-hidden strokeWidth={2.5} color={svg.symbol} style={{ background: svg.fill }} />
      {children}
    </span>
  );
}
