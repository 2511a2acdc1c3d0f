import { useEffect } from "react";

const COUNT = /^\([\d,]+\) /;

/** Puts a count before the tab's title. */
export function useTitleCount(count: number): void {
  useEffect(() => {
    const apply = (): void => {
      const bare = document.title.replace(COUNT, "");
      const title = count > 0 ? `(${count.toLocaleString("en-US")}) ${bare}` : bare;
      if (bare && document.title !== title) document.title = title;
    };
    // Next.js writes the title anew at each navigation.
    const observer = new MutationObserver(apply);
    observer.observe(document.head, { childList: true, subtree: true, characterData: true });
    apply();
    return () => observer.disconnect();
  }, [count]);
}
