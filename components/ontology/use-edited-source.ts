import { useEffect, useState } from "react";

export interface EditedSource {
  source: string;
  unsaved: boolean;
  /** Somebody else saved another source since this edit began. */
  overtaken: boolean;
  edit(source: string): void;
  discard(): void;
  /** Carries on from `saved`, keeping whatever has been typed since. */
  rebase(saved: string): void;
}

/** An edit of the stored source. It outlasts a refetch, and the browser warns before it is lost. */
export function useEditedSource(stored: string): EditedSource {
  const [edit, setEdit] = useState<{ base: string; source: string } | null>(null);
  const open = edit && edit.source !== edit.base && edit.source !== stored ? edit : null;
  const unsaved = open !== null;
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
  return {
    source: open?.source ?? stored,
    unsaved,
    overtaken: open !== null && open.base !== stored,
    edit: (source) => setEdit({ base: open?.base ?? stored, source }),
    discard: () => setEdit(null),
    rebase: (saved) => setEdit((latest) => latest && { ...latest, base: saved }),
  };
}
