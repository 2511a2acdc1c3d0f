import clsx from "clsx";
import type { ReactNode } from "react";

interface TableProps {
  label: string;
  columns: string[];
  /** On a phone each row becomes a block of labelled cells. Otherwise the table scrolls sideways. */
  stacks?: boolean;
  children: ReactNode;
}

/** Styles plain rows and cells. */
export function Table({ label, columns, stacks, children }: TableProps): ReactNode {
  const names = Object.fromEntries(columns.map((name, index) => [`--column-${index + 1}`, JSON.stringify(name)]));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section aria-label={`${label} table`} tabIndex={0} className="relative overflow-x-auto rounded-lg border">
      <table
        style={stacks ? names : undefined}
        className={clsx(
          "w-full text-left tabular-nums [&_tbody_tr]:border-t [&_td]:px-3 [&_td]:py-2",
          stacks && "stacks",
        )}
      >
        <thead className="bg-canvas text-muted text-xs">
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className="whitespace-nowrap px-3 py-2 font-medium">
                {column || <span className="sr-only">Controls</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}
