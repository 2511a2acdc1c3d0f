"use client";

import clsx from "clsx";
import {
  BookUser,
  ChartColumn,
  Cpu,
  Footprints,
  History,
  Inbox,
  KeyRound,
  type LucideIcon,
  ScanSearch,
  Send,
  Server,
  SlidersHorizontal,
  Users,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { may, type Permission } from "@/lib/domain/roles";
import { useMe } from "@/lib/queries/session";

type Destination = [href: string, name: string, icon: LucideIcon, needs: Permission];

const SECTIONS: Record<string, Destination[]> = {
  Review: [
    ["/inbox", "Inbox", Inbox, "review"],
    ["/spot-checks", "Spot checks", ScanSearch, "review"],
    ["/history", "History", History, "browse"],
    ["/runs", "Runs", Footprints, "browse"],
    ["/metrics", "Metrics", ChartColumn, "measure"],
  ],
  Tune: [
    ["/services", "Services", SlidersHorizontal, "administer"],
    ["/personas", "Personas", BookUser, "administer"],
    ["/models", "Models", Cpu, "administer"],
  ],
  Operate: [
    ["/people", "People", Users, "administer"],
    ["/keys", "Keys", KeyRound, "administer"],
    ["/notifications", "Notifications", Send, "administer"],
    ["/workers", "Workers", Server, "administer"],
  ],
};

export function Navigation({ waiting, onNavigate }: { waiting: number; onNavigate?(): void }): ReactNode {
  const { role } = useMe();
  const pathname = usePathname();
  const sections = Object.entries(SECTIONS)
    .map(([title, all]) => ({ title, destinations: all.filter(([, , , needs]) => may(role, needs)) }))
    .filter(({ destinations }) => destinations.length > 0);
  return (
    <nav aria-label="Main" className="flex flex-col gap-4">
      {sections.map(({ title, destinations }, index) => (
        <div key={title} className="flex flex-col gap-px">
          {index > 0 && <p className="px-2 pb-1 font-medium text-muted text-xs">{title}</p>}
          {destinations.map(([href, name, Icon]) => {
            const current = pathname === href || pathname.startsWith(`${href}/`);
            return (
              <Link
                key={href}
                href={href}
                prefetch={false}
                onClick={onNavigate}
                aria-current={current ? "page" : undefined}
                className={clsx(
                  "flex h-11 items-center gap-2.5 rounded-md px-2 font-medium lg:h-8",
                  current ? "bg-line/70 text-ink" : "text-muted hover:bg-raised hover:text-ink",
                )}
              >
                <Icon aria-hidden className="size-4" />
                {name}
                {href === "/inbox" && waiting > 0 && (
                  <span className="ml-auto rounded-full bg-accent px-1.5 text-on-accent text-xs tabular-nums leading-4.5">
                    {waiting.toLocaleString("en-US")}
                    <span className="sr-only"> waiting</span>
                  </span>
                )}
              </Link>
            );
          })}
        </div>
      ))}
    </nav>
  );
}
