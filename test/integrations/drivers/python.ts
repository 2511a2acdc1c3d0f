import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { REFUND, readExact } from "../support/refund";

/** One process of python/tests/conformance_agent.py, which takes any number of jobs at once. */
export function startPython() {
  const child = spawn(process.env.PYTHON, ["python/tests/conformance_agent.py"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const jobs = [];
  createInterface(child.stdout).on("line", (line) => {
    const { id, ran, result, error } = readExact(line);
    if (ran) jobs[id].ran.push(ran);
    else if (error) jobs[id].reject(new Error(error));
    else jobs[id].resolve(result);
  });
  child.once("close", () => {
    for (const { reject } of jobs) reject(new Error("Python has ended."));
  });
  return {
    close: () => child.kill(),
    agent(agent, settings) {
      const ran = [];
      const work = (job) =>
        new Promise((resolve, reject) => {
          const id = jobs.push({ resolve, reject, ran }) - 1;
          child.stdin.write(`${JSON.stringify({ id, agent, settings, tool: REFUND, ...job })}\n`);
        });
      return {
        ran: () => ran,
        turn: (calls) => work({ do: "turn", calls }),
        suspend: (calls) => work({ do: "suspend", calls }),
        resume: (saved, calls) => work({ do: "resume", calls, saved }),
      };
    },
  };
}

export function pythonDrivers(python) {
  const driver = (name, agent) => ({ name, start: (settings) => python.agent(agent, settings) });
  const suspending = (name, agent) => ({
    ...driver(name, agent),
    async resumeElsewhere(settings, saved, calls) {
      const other = startPython();
      const { resume, ran } = other.agent(agent, settings);
      return { told: await resume(saved, calls).finally(other.close), ran: ran() };
    },
  });
  return [
    driver("Python's decorator", "Decorated"),
    driver("Python's async client", "Async"),
    suspending("LangGraph for Python", "LangGraph"),
    suspending("LangChain for Python, async", "LangChain"),
  ];
}
