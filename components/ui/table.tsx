import type { ReactNode } from "react";

/** Styles plain rows and cells, and scrolls sideways by itself on a narrow screen. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ReactNode;
}): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section aria-label={`${label} table`} tabIndex={0} className="relative overflow-x-auto rounded-lg border">
      <table className="w-full text-left tabular-nums [&_tbody_tr]:border-t [&_td]:px-3 [&_td]:py-2">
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
