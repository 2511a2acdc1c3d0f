import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { usePreference } from "@/components/ui/use-preference";
import { showInvisible } from "@/lib/domain/invisible";
import { fetchSummary } from "@/lib/queries/action-summaries";
import { onChange } from "@/lib/queries/live";

/** A burst of Asks makes one notification. */
const GATHER_MS = 1_000;

/** Tells a reviewer who is in another window of new Asks, if they have switched that on. */
export function useAskNotifications(reviews: boolean): void {
  const [wanted] = usePreference("notifications");
  const router = useRouter();
  useEffect(() => {
    if (!reviews || !wanted || !("Notification" in window)) return;
    const [known, fresh] = [new Set<string>(), new Set<string>()];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const notify = async (): Promise<void> => {
      const [id, ...more] = fresh;
      fresh.clear();
      timer = undefined;
      if (!id) return;
      const { headline, service, agent } = await fetchSummary(id);
      const body = `${service} · ${agent}${more.length > 0 ? `\nand ${more.length} more` : ""}`;
      // The tag makes several tabs show one.
      const notification = new Notification(showInvisible(headline), {
        body: showInvisible(body),
        icon: "/icon-192.png",
        tag: id,
      });
      notification.onclick = () => {
        focus();
        router.push(`/inbox/${id}`);
        notification.close();
      };
    };
    const stop = onChange(({ type, id, status }) => {
      if (type !== "action" || status === undefined) return;
      if (status !== "pending") return void (known.delete(id) && fresh.delete(id));
      if (known.has(id)) return;
      known.add(id);
      if (document.hasFocus()) return;
      fresh.add(id);
      // Where it cannot be shown, the count in the title still tells.
      timer ??= setTimeout(() => notify().catch(() => {}), GATHER_MS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [reviews, wanted, router]);
}
