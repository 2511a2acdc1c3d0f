// Usage: npm run bench:policies -- FOLDER
// FOLDER holds tau2-retail-runs.jsonl and tau2-airline-runs.jsonl.
import { join } from "node:path";
import { readRecordedRuns } from "@/lib/cli/recorded-runs";
import { replayRun } from "@/lib/cli/replay-run";
import type { Action } from "@/lib/contract/actions";
import type { ServiceChange } from "@/lib/contract/services";
import { OWNER } from "@/lib/server/actor";
import { applyPack } from "@/lib/server/reversibility/packs";
import { changeService } from "@/lib/server/services/change-service";
import { withServer } from "./server";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds the recorded runs.");

const SETTINGS: Record<string, ServiceChange> = {
  Veto: { policy: "veto", budget: null },
  Escalate: { policy: "escalate", budget: null },
  Advisory: { policy: "advisory", budget: null },
  // One key plays every run within minutes, which no daily limit is meant for.
  "The pack's policy and run limit": { budget: { day: 1e9 } },
};

function cell(actions: Action[], route: Action["route"]): string {
  const routed = actions.filter((action) => action.route === route);
  const causes = ["reversibility", "budget"].flatMap((source) => {
    const count = routed.filter(({ reasons }) => reasons.every((reason) => reason.source === source)).length;
    return count > 0 ? `${count} ${source}` : [];
  });
  return causes.length > 0 ? `${routed.length} (${causes.join(", ")})` : String(routed.length);
}

await withServer(async (app, client) => {
  console.log("| Runs | Policy | Refused | Asked | Run | Writes run |\n|---|---|---|---|---|---|");
  for (const domain of ["retail", "airline"]) {
    const runs = readRecordedRuns(join(folder, `tau2-${domain}-runs.jsonl`));
    for (const [name, change] of Object.entries(SETTINGS)) {
      await applyPack(app, OWNER, domain, { pack: `tau2-${domain}`, version: undefined });
      await changeService(app, OWNER, domain, { ...change, guardDeadlineSeconds: 120 });
      const actions: Action[] = [];
      for (const run of runs) {
        const steps = await replayRun(client, { ...run, service: domain }, { task: true });
        actions.push(...steps.map(({ action }) => action));
      }
      if (actions.some(({ guard }) => !guard)) throw new Error("The guard failed, so these counts would mean nothing.");
      const writes = actions.filter(({ reversibility }) => reversibility.mutates);
      const counts = [cell(actions, "refuse"), cell(actions, "ask"), cell(actions, "execute")];
      console.log(`| ${[domain, name, ...counts, `${cell(writes, "execute")} of ${writes.length}`].join(" | ")} |`);
    }
  }
  console.log(`\nGuard: ${app.guard.profile().model}. In brackets: calls with no other reason than that one.`);
});
