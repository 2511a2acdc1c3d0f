import type { SiteModel, TrainingReport } from "@/lib/contract/models";
import { type Actor, authorizeInstall } from "../actor";
import type { Store } from "../app";

export async function listModels({ db }: Store, actor: Actor): Promise<SiteModel[]> {
  authorizeInstall(actor);
  const rows = await db.siteModel.findMany({ omit: { heads: true }, orderBy: { createdAt: "desc" } });
  return rows.map((row) => ({
    ...row,
    report: JSON.parse(row.report) as TrainingReport,
    createdAt: row.createdAt.toISOString(),
  }));
}
