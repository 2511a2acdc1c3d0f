"use client";

import { Bell, BellOff, Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Kbd } from "@/components/ui/kbd";
import { usePreference } from "@/components/ui/use-preference";

const SHORTCUTS: [what: string, ...keys: string[]][] = [
  ["Next action", "J"],
  ["Previous action", "K"],
  ["Approve", "A"],
  ["Deny", "D"],
  ["Edit the arguments", "E"],
  ["Answer in words", "R"],
  ["Confirm", "Ctrl", "↵"],
  ["Go back", "Esc"],
  ["Select for a bulk denial", "X"],
  ["Clear decided rows", "C"],
  ["Reveal secrets", "S"],
  ["Search", "/"],
  ["Filter", "F"],
  ["This help", "?"],
];

export function ShortcutHelp(): ReactNode {
  const [open, setOpen] = useState(false);
  const [enabled, setEnabled] = usePreference("shortcuts");
  useShortcuts({ "?": () => setOpen(true) });
  return (
    <>
      <Button variant="ghost" aria-label="Keyboard shortcuts" title="Keyboard shortcuts" onClick={() => setOpen(true)}>
        <Keyboard aria-hidden />
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title="Keyboard shortcuts">
        <dl className="flex flex-col gap-2">
          {SHORTCUTS.map(([what, ...keys]) => (
            <div key={what} className="flex items-center justify-between">
              <dt>{what}</dt>
              <dd className="flex gap-1 text-muted">
                {keys.map((key) => (
                  <Kbd key={key}>{key}</Kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
        <div className="border-t pt-3">
          <Checkbox checked={enabled} onChange={({ target }) => setEnabled(target.checked)}>
            Use single-key shortcuts
          </Checkbox>
        </div>
      </Dialog>
    </>
  );
}

export function NotificationSwitch({ onChanged }: { onChanged(words: string): void }): ReactNode {
  const [on, setOn] = usePreference("notifications");
  const toggle = async (): Promise<void> => {
    if (on) {
      setOn(false);
      return onChanged("Notifications are off.");
    }
    if (!("Notification" in window && isSecureContext))
      return onChanged("This browser cannot notify here. It needs HTTPS or localhost.");
    const allowed = (await Notification.requestPermission()) === "granted";
    setOn(allowed);
    onChanged(
      allowed
        ? "You will be notified of new Asks while you are in another window."
        : "The browser blocks notifications from this site. Allow them in its site settings.",
    );
  };
  return (
    <Button
      variant="ghost"
      aria-label="Notify me of new Asks"
      title="Notify me of new Asks"
      aria-pressed={on}
      onClick={toggle}
    >
      {on ? <Bell aria-hidden className="text-accent" /> : <BellOff aria-hidden />}
    </Button>
  );
}
