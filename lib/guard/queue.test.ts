import { expect, test, vi } from "vitest";
import { WARM_UP } from "./backend";
import { queued } from "./queue";

/** A back end that holds each call until it is released, and names each score after its task. */
function held(options) {
  const calls = [];
  const score = ({ snapshots }, signal) =>
    new Promise((resolve, reject) => {
      const tasks = snapshots.map(({ task }) => task);
      const release = () => resolve({ scores: tasks.map((trigger) => ({ execute: 1, ask: 0, refuse: 0, trigger })) });
      calls.push({ tasks, signal, release, reject });
    });
  const backend = queued({ profile: {}, score }, options);
  const send = (tasks, { signal = new AbortController().signal, ...fields } = {}) =>
    backend.score({ snapshots: tasks.map((task) => ({ ...WARM_UP.snapshots[0], task })), ...fields }, signal).then(
      ({ scores }) => scores.map(({ trigger }) => trigger),
      (error) => error,
    );
  const call = (index) => vi.waitUntil(() => calls[index], { interval: 1 });
  return { backend, send, call };
}

test("concurrent snapshots share a batch, and each caller gets its own scores", async () => {
  const { send, call } = held({ limit: 9, batch: 3 });
  const replies = [send(["a"]), send(["b", "c", "d"]), send(["e"], { heads: "other" })];
  for (const [index, tasks] of [["a", "b", "c"], ["d"], ["e"]].entries()) {
    expect((await call(index)).tasks).toEqual(tasks);
    (await call(index)).release();
  }
  expect(await Promise.all(replies)).toEqual([["a"], ["b", "c", "d"], ["e"]]);
});

test("a full queue refuses at once, and a caller that leaves frees its place unscored", async () => {
  const { backend, send, call } = held({ limit: 1 });
  const [first, second] = [new AbortController(), new AbortController()];
  send(["running"], { signal: first.signal });
  await call(0);
  send(["gone"], { signal: second.signal });
  expect(await send(["excess"])).toMatchObject({ code: "too_fast" });
  second.abort();
  expect(backend.queue()).toEqual({ waiting: 0, limit: 1 });
  send(["next"]);
  first.abort();
  expect((await call(0)).signal.aborted).toBe(true);
  (await call(0)).reject(new Error("stopped"));
  expect((await call(1)).tasks).toEqual(["next"]);
});

test("a batch goes on while one of its callers still waits", async () => {
  const { send, call } = held({ limit: 9, batch: 2 });
  const callers = [new AbortController(), new AbortController()];
  for (const { signal } of callers) send(["a"], { signal });
  const { signal } = await call(0);
  expect(callers.map((caller) => caller.abort() ?? signal.aborted)).toEqual([false, true]);
});

test("a snapshot that could not be reached in time is refused instead of queued", async () => {
  const { backend, send, call } = held({ limit: 9 });
  const first = send(["paces"]);
  (await call(0)).release();
  await first;
  send(["waits"]);
  const [late] = [send(["late"], { seconds: 1e-9 }), send(["patient"], { seconds: 600 })];
  expect(backend.queue().waiting).toBe(2);
  expect((await late).message).toContain("would take");
});
