import { Sayso } from "@/lib/client";
import { unique } from "@/test/support/caller";
import { expect, signIn, test } from "./support/console";

test("history flags an outcome without a grant, a second one, and one with other arguments", async ({
  page,
  sayso,
}) => {
  const service = unique("billing");
  const client = new Sayso({ url: sayso.url, key: sayso.agent.key, service });
  const permit = (tool) => client.permit({ tool, args: { amount: 5 } });
  await client.perform(await permit("regular"), () => "ok");
  await client.report({ action: await client.submit({ tool: "ungranted" }) }, true, "ok");
  const twice = await permit("repeated");
  for (const result of ["first", "second"]) await client.perform(twice, () => result);
  await client.report(await permit("changed"), true, "ok", { amount: 500 });

  await signIn(page, sayso, "manager", `/history?service=${service}&flagged=true`);
  await expect(page.getByRole("list", { name: "Actions" }).getByRole("listitem")).toHaveText([
    /Ran with other arguments/,
    /Reported twice/,
    /Ran without a grant/,
  ]);
});
