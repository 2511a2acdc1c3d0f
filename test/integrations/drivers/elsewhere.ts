import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** A `resumeElsewhere` for the driver that a module of this folder exports under that name. */
export function inAnotherProcess(module, name = "driver") {
  return async (...job) => {
    const script = `
      import { text } from "node:stream/consumers";
      const [settings, saved, calls] = JSON.parse(await text(process.stdin));
      const agent = (await import("./test/integrations/drivers/${module}.ts")).${name}.start(settings);
      console.log(JSON.stringify({ told: await agent.resume(saved, calls), ran: agent.ran() }));`;
    const running = promisify(execFile)(process.execPath, ["--import", "tsx", "--input-type=module", "--eval", script]);
    running.child.stdin.end(JSON.stringify(job));
    return JSON.parse((await running).stdout);
  };
}
