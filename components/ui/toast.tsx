"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Text } from "./text";

const SHOWN_MS = 5_000;

/** A passing word of confirmation, which screen readers speak too. Gives the element to place, and what shows it. */
export function useToast(): [toast: ReactNode, say: (words: string) => void] {
  const [message, setMessage] = useState<{ words: string } | null>(null);
  useEffect(() => {
    if (!message) return;
    const timer = setTimeout(() => setMessage(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);
  const toast = (
    <div role="status" className="pointer-events-none fixed inset-x-0 top-1.5 z-30 flex justify-center px-3">
      {message && (
        <p className="wrap-anywhere line-clamp-2 max-w-lg rounded-lg bg-ink px-3 py-2 text-[13px] text-surface shadow-lg">
          <Text>{message.words}</Text>
        </p>
      )}
    </div>
  );
  return [toast, (words) => setMessage({ words })];
}
