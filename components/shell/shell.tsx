"use client";

import { LogOut, Menu, WifiOff } from "lucide-react";
import Link from "next/link";
import { signOut } from "next-auth/react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Logo } from "@/components/ui/logo";
import type { Me } from "@/lib/contract/session";
import { may } from "@/lib/domain/roles";
import { useInboxCount } from "@/lib/queries/inbox";
import { useLiveChanges } from "@/lib/queries/live";
import { MeContext } from "@/lib/queries/session";
import { Navigation } from "./navigation";
import { useAskNotifications } from "./use-ask-notifications";
import { useTitleCount } from "./use-title-count";

function Account({ me, onNavigate }: { me: Me; onNavigate?(): void }): ReactNode {
  const leave = (): Promise<void> => signOut({ redirect: false }).then(() => location.assign("/sign-in"));
  return (
    <div className="mt-auto flex items-center gap-1 border-t pt-2">
      <Link
        href="/account"
        prefetch={false}
        onClick={onNavigate}
        title="Your account"
        className="min-w-0 flex-1 rounded-md px-2 py-1.5 hover:bg-raised"
      >
        <p className="truncate font-medium text-xs">{me.name}</p>
        <p className="text-muted text-xs capitalize">{me.role}</p>
      </Link>
      <Button variant="ghost" aria-label="Sign out" title="Sign out" onClick={leave}>
        <LogOut aria-hidden />
      </Button>
    </div>
  );
}

/** The frame of every console page. `main` fills the window and scrolls, so a page may use `h-full`. */
export function Shell({ me, notice, children }: { me: Me; notice?: string; children: ReactNode }): ReactNode {
  const connected = useLiveChanges();
  const reviews = may(me.role, "review");
  const waiting = useInboxCount(reviews);
  useTitleCount(waiting);
  useAskNotifications(reviews);
  const [menuOpen, setMenuOpen] = useState(false);
  return (
    <MeContext value={me}>
      <div className="flex h-dvh flex-col lg:flex-row">
        <a
          href="#main"
          className="sr-only z-50 rounded-md bg-surface focus:not-sr-only focus:absolute focus:m-2 focus:p-2"
        >
          Skip to the content
        </a>
        <header className="flex shrink-0 items-center justify-between gap-5 border-b bg-canvas px-3 py-1 lg:w-52 lg:flex-col lg:items-stretch lg:justify-start lg:overflow-y-auto lg:border-r lg:border-b-0 lg:py-4">
          <div className="px-1 lg:px-2">
            <Logo />
          </div>
          <Button variant="ghost" className="lg:hidden" aria-label="Menu" onClick={() => setMenuOpen(true)}>
            <Menu aria-hidden />
          </Button>
          <div className="hidden flex-1 flex-col gap-4 lg:flex">
            <Navigation waiting={waiting} />
            <Account me={me} />
          </div>
        </header>
        <Dialog open={menuOpen} onClose={() => setMenuOpen(false)} title="Menu">
          <Navigation waiting={waiting} onNavigate={() => setMenuOpen(false)} />
          <Account me={me} onNavigate={() => setMenuOpen(false)} />
        </Dialog>
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">
          {notice && (
            <aside
              aria-label="Notice"
              className="bg-accent-soft px-4 py-1.5 text-center font-medium text-accent text-xs"
            >
              {notice}
            </aside>
          )}
          <div role="status">
            {!connected && (
              <p className="flex items-center gap-2 bg-warn-soft px-4 py-2 text-warn">
                <WifiOff aria-hidden className="size-4 shrink-0" />
                Offline: what you see may be out of date. Reconnecting…
              </p>
            )}
          </div>
          <main id="main" tabIndex={-1} className="relative min-h-0 flex-1 overflow-y-auto outline-none">
            {children}
          </main>
        </div>
      </div>
    </MeContext>
  );
}
