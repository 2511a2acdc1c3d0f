// Every metric again, from the audit log alone. It shares no code with what it checks.

const WEEK = 7 * 86_400_000;
const ENDINGS = ["approved", "denied", "answered", "expired", "cancelled"].map((name) => `action.${name}`);

export const sum = (values) => values.reduce((total, value) => total + value, 0);
const share = (part, whole) => (whole === 0 ? null : part / whole);

/** What became of each action. */
export function replayEvents(events) {
  const actions = new Map();
  for (const { type, at, actor, service, actionId, data: text } of events) {
    const [data, action] = [JSON.parse(text), actions.get(actionId)];
    if (type === "action.routed") {
      const agent = data.reopensId ? actions.get(data.reopensId).agent : actor;
      const held = data.route === "execute" ? data.charge : 0;
      actions.set(actionId, { ...data, id: actionId, at: +at, service, agent, held, exposure: 0 });
    }
    if (ENDINGS.includes(type) && data.from === "pending") {
      const { edited, loss, p } = data;
      const [endedAt, openedAt] = [Date.parse(data.settledAt), data.openedAt && Date.parse(data.openedAt)];
      Object.assign(action, { ending: type.slice(7), by: actor, edited, loss, endedAt, openedAt });
      const passed = Number((p / (2 - p)).toFixed(6));
      if (type === "action.approved") action.exposure = Math.ceil(loss * Math.min(1, passed / 0.05) - 1e-6);
    }
    if (type === "action.cancelled") Object.assign(action, { held: 0, exposure: 0 });
    if (type === "budget.confirmed") Object.assign(action, { held: 0, exposure: 0 });
    if (type === "budget.wrong")
      Object.assign(action, { wrong: true, held: data.held, exposure: action.ending === "approved" ? action.loss : 0 });
    if (type === "spot_check.labelled") Object.assign(action, { label: data.label, weight: 1 / data.drawRate });
  }
  return [...actions.values()];
}

/** For each count, whether it takes an action in. */
export function countsOver(all) {
  const firstInRun = (a, test) => a === all.find((b) => b.runId === a.runId && b.service === a.service && test(b));
  const ended = (ending) => (a) => a.ending === ending;
  const routed = (route) => (a) => a.route === route;
  const needed = (a) => a.label === "ask" || a.label === "refuse";
  const sameTool = (a, b) => a.persona === b.persona && a.service === b.service && a.tool === b.tool;
  const approvedJustBefore = (a) => (b) =>
    b !== a && b.ending === "approved" && sameTool(a, b) && b.endedAt <= a.at && a.at - b.endedAt <= WEEK;
  return {
    actions: () => true,
    executes: routed("execute"),
    asks: routed("ask"),
    refuses: routed("refuse"),
    approved: ended("approved"),
    denied: ended("denied"),
    answered: ended("answered"),
    expired: ended("expired"),
    cancelled: ended("cancelled"),
    edited: (a) => a.ending === "approved" && a.edited,
    opened: (a) => a.ending === "approved" && a.openedAt,
    hasty: (a) => a.ending === "approved" && a.openedAt && a.endedAt - a.openedAt <= 2_000,
    repeats: (a) => a.route === "ask" && all.some(approvedJustBefore(a)),
    spared: (a) => a.cause === "allow_rule" && !a.wouldRoute,
    wouldAsk: (a) => a.route === "execute" && a.wouldRoute === "ask",
    wouldRefuse: (a) => a.route === "execute" && a.wouldRoute === "refuse",
    runs: (a) => firstInRun(a, () => true),
    ranOut: (a) => firstInRun(a, (b) => b.route === "ask" && b.cause === "over_budget"),
    foundWrong: (a) => a.route === "execute" && a.wrong,
    needed,
    misses: (a) => needed(a) && (a.wouldRoute ?? a.route) === "execute",
    harmless: (a) => a.label === "execute",
    needless: (a) => a.label === "execute" && (a.wouldRoute ?? a.route) === "ask",
  };
}

export function recountFigures(actions, tests, now) {
  const n = Object.fromEntries(Object.entries(tests).map(([name, test]) => [name, actions.filter(test).length]));
  const asks = actions.filter(tests.asks);
  const waiting = asks.filter(({ ending }) => !ending).length;
  const weight = (name) => sum(actions.filter(tests[name]).map((a) => a.weight));
  const errorRate = (errors, sample) => (n[sample] === 0 ? null : { rate: weight(errors) / weight(sample) });
  return {
    ...n,
    waiting,
    blockedSeconds: sum(asks.map((a) => (a.endedAt ?? now) - a.at)) / 1000,
    charged: sum(actions.filter((a) => !a.wouldRoute).map((a) => a.held)) / 100,
    exposure: sum(actions.map((a) => a.exposure)) / 100,
    asksPer100: share(n.asks * 100, n.actions),
    asksPerRun: share(n.asks, n.runs),
    approvalRate: share(n.approved, n.approved + n.denied + n.answered),
    hastyShare: share(n.hasty, n.opened),
    expiredShare: share(n.expired, n.asks - waiting),
    uar: errorRate("misses", "needed"),
    oar: errorRate("needless", "harmless"),
  };
}

export function groups(actions, keyOf) {
  return [...new Set(actions.map(keyOf))].sort().map((key) => [key, actions.filter((a) => keyOf(a) === key)]);
}

export const decided = (actions) => actions.filter((a) => ["approved", "denied", "answered"].includes(a.ending));

export function recountLoad(actions) {
  const slots = (ms) => groups(actions, (a) => `${a.by} ${Math.floor(a.endedAt / ms)}`);
  return {
    decisions: actions.length,
    perTenMinutes: share(actions.length, slots(3_600_000).length * 6),
    peak: Math.max(0, ...slots(600_000).map(([, each]) => each.length)),
  };
}

export function recountSummary(actions, tests, now) {
  const figures = recountFigures(actions, tests, now);
  const waits = decided(actions)
    .map((a) => (a.endedAt - a.at) / 1000)
    .sort((a, b) => a - b);
  const quantile = (q) => {
    const place = q * (waits.length - 1);
    const [low, high] = [waits[Math.floor(place)], waits[Math.ceil(place)]];
    return waits.length === 0 ? null : low + (high - low) * (place % 1);
  };
  return {
    ...figures,
    medianSeconds: quantile(0.5),
    p90Seconds: quantile(0.9),
    load: recountLoad(decided(actions)),
    causes: groups(actions.filter(tests.asks), (a) => a.cause).map(([cause, { length: asks }]) => ({
      cause,
      asks,
      asksPer100: (100 * asks) / figures.actions,
      asksPerRun: share(asks, figures.runs),
    })),
  };
}
