import { setTimeout as sleep } from "node:timers/promises";
import { NotRunError, type Sayso } from "@/lib/client";
import { headlineOf } from "@/lib/domain/headline";
import { say } from "../terminal";
import { type Errand, oneOf, toolOf, type Workplace } from "./errand";
import { openWorkplaces } from "./workplaces";

const PAUSE_MS = 12_000;
/** Each holds at most one Ask, so the inbox never has more. Unanswered ones expire and make room. */
export const MOST_ERRANDS = 6;
const ASK_SECONDS = 15 * 60;

async function runErrand(client: Sayso, place: Workplace, { task, steps }: Errand, name: string): Promise<void> {
  const tell = (line: string): void => say(`${name.padEnd(12)}${line}`);
  const run = client.run({ service: place.service, persona: place.persona, task, run: name, expiresIn: ASK_SECONDS });
  tell(`Task: ${task}`);
  try {
    for (const step of steps) {
      const { description, run: work } = toolOf(place, step);
      const onAsk = ({ url }: { url: string }): void => tell(`Waiting for you: ${headlineOf(step)}  ${url}`);
      const grant = await run.permit({ tool: step.tool, args: step.args, description, onAsk });
      await run.perform(grant, work);
      const { decision } = grant.action;
      const how = decision ? `, ${decision.edited ? "as edited" : "approved"} by ${decision.by}` : "";
      tell(`Ran${how}: ${headlineOf(grant.action)}`);
    }
  } catch (error) {
    if (client.options.signal?.aborted) return;
    tell(`${error instanceof NotRunError ? "Stopped" : "The tool failed"}: ${(error as Error).message}`);
  }
}

/** Takes up one task after another until the client's signal fires. */
export async function runLiveAgent(client: Sayso): Promise<void> {
  const places = openWorkplaces();
  const running = new Set<Promise<void>>();
  let started = 0;
  const start = (place: Workplace, errand: Errand): void => {
    const work = runErrand(client, place, errand, `${place.service}-${++started}`).then(() => {
      running.delete(work);
    });
    running.add(work);
  };
  for (const place of new Set(places)) for (const opener of place.openers) start(place, opener());
  while (await sleep(PAUSE_MS, true, { signal: client.options.signal }).catch(() => false)) {
    const place = oneOf(places);
    if (running.size < MOST_ERRANDS) start(place, oneOf(place.errands)());
  }
  await Promise.all(running);
}
