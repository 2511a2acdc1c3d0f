import type { Tuning } from "@/lib/contract/tuning";
import { certify, missWarning } from "@/lib/domain/calibration/certify";
import { countRouted } from "@/lib/domain/calibration/reach";
import { replay, tally } from "@/lib/domain/calibration/replay";
import type { Actor } from "../actor";
import type { App } from "../app";
import { loadChecks } from "../spot-checks/load-checks";
import { findService } from "./find-service";
import { calibrationOf } from "./load-service";
import { type RecentAction, recentActions } from "./recent-actions";
import { routingBasis } from "./routing-basis";
import { viewService } from "./view-service";

const BINS = 50;
const HUNDREDTHS = Array.from({ length: 101 }, (_, step) => step / 100);
const DAY_MS = 24 * 3600 * 1000;

function histogramOf(actions: RecentAction[]): Tuning["histogram"] {
  const bins = Array.from({ length: BINS }, (_, bin) => ({
    from: bin / BINS,
    to: (bin + 1) / BINS,
    counts: { needed: 0, stopped: 0, couldRun: 0, approved: 0, unreviewed: 0 },
  }));
  for (const { q, opinion } of actions) {
    const bin = q !== null && bins.findLast(({ from }) => q >= from);
    if (bin) bin.counts[opinion]++;
  }
  return bins;
}

/** All that the τ slider shows, for every position at once. */
export async function getTuning(app: App, actor: Actor, name: string): Promise<Tuning> {
  const row = await findService(app.db, actor, "administer", name);
  const basis = await routingBasis(app, row);
  const { model, tau, settings } = basis;
  const [actions, needed, couldRun, byModel] = await Promise.all([
    recentActions(app.db, basis),
    loadChecks(app.db, basis, "needed"),
    loadChecks(app.db, basis, "couldRun"),
    app.db.spotCheck.groupBy({ by: ["model"], where: { service: name, pExecute: { not: null } }, _count: true }),
  ]);
  const inForce = replay(actions, tau);
  const stops = new Set([...HUNDREDTHS, ...Object.values(viewService(app, row).presets), tau]);
  const calibration = calibrationOf(row.calibration);
  return {
    model,
    tau,
    actions: actions.length,
    days: actions[0] ? Math.max(0, Date.now() - actions[0].at) / DAY_MS : 0,
    histogram: histogramOf(actions),
    curve: [...stops]
      .sort((a, b) => a - b)
      .map((stop) => ({
        tau: stop,
        ...tally(actions, stop, replay(actions, stop), inForce),
        misses: countRouted(needed, stop, "execute"),
        needlessAsks: countRouted(couldRun, stop, "ask"),
      })),
    checks: {
      needed: needed.length,
      couldRun: couldRun.length,
      voided: byModel.reduce((sum, group) => sum + (group.model === model ? 0 : group._count), 0),
    },
    certificate: certify(needed, settings.targetUar),
    warning: missWarning(needed, tau, settings.targetUar),
    calibratedOn: calibration?.model === model ? calibration.checks : null,
  };
}
