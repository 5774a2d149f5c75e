import type { ComponentChildren, VNode } from "preact";

type TableProps = {
  columns: [label: string, numeric?: boolean, definition?: string][];
  rows: ComponentChildren[][];
  /** The index of a row to highlight. */
  best?: number;
};

export function Table({ columns, rows, best }: TableProps): VNode {
  const align = (column: number): string => (columns[column]?.[1] ? "numeric" : "");
  return (
    <table>
      <thead>
        <tr>
          {columns.map(([label, , definition], column) => (
            <th key={column} class={align(column)} title={definition}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row} class={row === best ? "good" : undefined}>
            {cells.map((cell, column) => (
              <td key={column} class={align(column)}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A panel with a table that scrolls sideways. */
export function Sheet({
  title,
  children,
  ...table
}: TableProps & { title: string; children?: ComponentChildren }): VNode {
  return (
    <section class="panel sheet" aria-label={title}>
      <h2>{title}</h2>
      <div class="scroll">
        <Table {...table} />
      </div>
      {children}
    </section>
  );
}
