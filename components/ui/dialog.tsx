"use client";

import * as Radix from "@radix-ui/react-dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "./button";

interface DialogProps {
  open: boolean;
  onClose(): void;
  title: string;
  wide?: boolean;
  children: ReactNode;
}

export function Dialog({ open, onClose, title, wide, children }: DialogProps): ReactNode {
  // Radix gives focus back only to a trigger of its own.
  const opener = useRef<Element | null>(null);
  return (
    <Radix.Root open={open} onOpenChange={(opened) => opened || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid items-start justify-items-center overflow-y-auto bg-black/45 p-3 md:pt-[10vh]">
          <Radix.Content
            aria-describedby={undefined}
            onOpenAutoFocus={() => {
              opener.current = document.activeElement;
            }}
            onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
            className={clsx(
              "relative flex w-full min-w-0 flex-col gap-4 rounded-xl border bg-surface p-5 shadow-xl",
              wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <Radix.Title className="wrap-anywhere pr-10 font-semibold text-base">{title}</Radix.Title>
            {children}
            <Radix.Close asChild>
              <Button variant="ghost" aria-label="Close" className="absolute top-2.5 right-2.5 md:top-4 md:right-3">
                <X aria-hidden />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
