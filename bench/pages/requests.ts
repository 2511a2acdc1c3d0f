import { addDays } from "@/lib/domain/metrics/calendar";

const daysAgo = (days: number): string => addDays(new Date().toISOString().slice(0, 10), -days);
const history = (filter: string): string => `/action-summaries?limit=50&${filter}`;
const metrics = (days: number, timeZone = "America/New_York"): string =>
  `from=${daysAgo(days - 1)}&to=${daysAgo(-1)}&timeZone=${timeZone}`;

/** What each page asks for. `ask` is the id of a waiting Ask. */
export function pageRequests(ask: string, size: number): Record<string, string> {
  const oldTicket = Math.floor(size / 7);
  return {
    "Inbox: the list": "/inbox",
    "Inbox: a search": "/inbox?q=refund",
    "Inbox: a card": `/actions/${ask}/detail`,
    "History: no filter": history(""),
    "History: a common word": history("q=refund"),
    "History: one old ticket": history(`q=ticket-${oldTicket}`),
    "History: a number in one action of 200": history("q=1133"),
    "History: a word that is nowhere": history("q=nowhere"),
    "History: status and service": history("status=denied&service=mail"),
    "History: tool and agent": history("tool=delete_draft&agent=agent-3"),
    "History: an agent without actions": history("agent=nobody"),
    "History: one old day": history(`from=${daysAgo(80)}&to=${daysAgo(79)}`),
    "History: two letters that are nowhere": history("q=zq"),
    Runs: "/runs",
    "Spot checks": "/spot-checks?limit=1",
    Services: "/service-overviews",
    "Ontology: the tools seen": "/services/billing/tools",
    "Slider: its data": "/services/billing/tuning",
    "Slider: what would flip": "/services/billing/what-if?tau=0.9",
    "Metrics: 7 days": `/metrics?${metrics(7)}`,
    "Metrics: 30 days": `/metrics?${metrics(30)}`,
    "Metrics: 30 days, half an hour off UTC": `/metrics?${metrics(30, "Asia/Kolkata")}`,
    "Metrics: 30 days of one persona": `/metrics?${metrics(30)}&persona=team-3`,
    "Metrics: 90 days, which is all": `/metrics?${metrics(90)}`,
    "Metrics: the misses of 30 days": `/metrics/actions?${metrics(30)}&count=misses`,
  };
}
