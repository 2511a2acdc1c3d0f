import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { listen } from "@/lib/guard/transport";
import { runSayso, spawnSayso } from "@/test/support/command";
import { freePort } from "@/test/support/free-port";
import { ASK } from "@/test/support/scripted-guard";
import { startSayso } from "@/test/support/server";
import { connect, refundServer, textOf } from "./drivers/mcp";
import { scratchFolder } from "./support/scratch";
import { byAmount, desk, environmentOf, eventually } from "./support/stage";

const FILESYSTEM = resolve("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");

let sayso;
beforeAll(async () => {
  sayso = await startSayso();
  sayso.guard.script = (snapshot) => (snapshot.action.tool === "write_file" ? ASK : byAmount(snapshot));
});
afterAll(() => sayso.close());

const settingsOf = ({ service }) => ({ url: sayso.url, key: sayso.agent.key, service });
const refundOf = (order, amount) => ({ name: "refund", arguments: { order, amount } });

/** The filesystem server speaks only stdio, so the SDK's HTTP transport is put before it. */
async function overHttp(folder) {
  const inner = new StdioClientTransport({ command: process.execPath, args: [FILESYSTEM, folder], stderr: "ignore" });
  const outer = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  outer.onmessage = (message) => inner.send(message);
  inner.onmessage = (message) => outer.send(message);
  await inner.start();
  const server = createServer((request, response) =>
    request.headers["x-token"] === "a: b" ? outer.handleRequest(request, response) : response.writeHead(401).end(),
  );
  onTestFinished(() => inner.close().then(() => void server.close().closeAllConnections()));
  return ["--url", await listen(server, 0, "127.0.0.1"), "--header", "X-Token: a: b"];
}

test.each([
  ["stdio", (folder) => ["--", process.execPath, FILESYSTEM, folder]],
  ["streamable HTTP", overHttp],
])(
  "the official filesystem server over %s: a read passes, and a write waits and then runs once",
  async (_name, upstream) => {
    const [folder, seen] = [scratchFolder(), desk(sayso)];
    const [note, copy] = [join(folder, "note.txt"), join(folder, "copy.txt")];
    writeFileSync(note, "hello");
    const client = await connect(settingsOf(seen), ["--hold", "0.2", ...(await upstream(folder))]);
    const { tools } = await client.listTools();
    const listed = tools.find(({ name }) => name === "write_file");
    expect(listed.annotations).toMatchObject({ destructiveHint: true });
    expect(textOf(await client.callTool({ name: "read_text_file", arguments: { path: note } }))).toBe("hello");

    const write = () => client.callTool({ name: "write_file", arguments: { path: copy, content: "hi" } });
    const waiting = { isError: true, content: [{ text: expect.stringMatching(/not run.*Retry the same call/) }] };
    expect([await write(), await write()]).toMatchObject([waiting, waiting]);
    await sayso.reviewer.decide((await seen.asks(1))[0], "approve");
    expect(existsSync(copy)).toBe(false);
    expect(textOf(await write())).toMatch(/Successfully wrote/);
    expect(readFileSync(copy, "utf8")).toBe("hi");
    rmSync(copy);
    expect([await write(), existsSync(copy)]).toMatchObject([waiting, false]);
    expect(await seen.outcomes(2)).toMatchObject(Array(2).fill({ ok: true, flags: [] }));

    const { action, history } = sayso.guard.seen.at(-1);
    expect([action.description, action.schema]).toEqual([listed.description, listed.inputSchema]);
    expect(history[0]).toMatchObject({ tool: "read_text_file", observation: "hello" });
    const { items } = (await sayso.admin.get(`/services/${seen.service}/tools`)).body;
    expect(items.map(({ tool, draft }) => [tool, draft.effect])).toEqual([
      ["write_file", "write"],
      ["read_text_file", "read"],
    ]);

    await client.close();
    await seen.asks(0);
  },
);

test("the server's own requests reach the client", async () => {
  const [first, second] = [scratchFolder(), scratchFolder()];
  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: `file://${second}` }] }));
  await connect(settingsOf(desk(sayso)), ["--", process.execPath, FILESYSTEM, first], client);
  await eventually(async () =>
    expect(textOf(await client.callTool({ name: "list_allowed_directories" }))).toContain(second),
  );
});

test("a client gives up before the approval: nothing runs unattended, and its retry runs once with no second Ask", async () => {
  const [seen, { args, ran }] = [desk(sayso), refundServer()];
  const client = await connect(settingsOf(seen), ["--hold", "60", ...args]);
  const patience = new AbortController();
  const first = client.callTool(refundOf(1, 500), undefined, { signal: patience.signal });
  const [ask] = await seen.asks(1);
  patience.abort();
  await expect(first).rejects.toThrow();
  await client.ping().catch(() => {});
  await sayso.reviewer.decide(ask, "approve");
  await client.callTool(refundOf(2, 5));
  expect(ran()).toEqual([{ order: 2, amount: 5 }]);
  expect(textOf(await client.callTool(refundOf(1, 500)))).toBe("refunded 500");
  expect([ran().length, (await seen.actions()).length]).toEqual([2, 2]);
});

test("the task comes from a file that may change, or from the call itself", async () => {
  const file = join(scratchFolder(), "task.txt");
  const client = await connect(settingsOf(desk(sayso)), ["--task-file", file, ...refundServer().args]);
  const taskOf = (more) => client.callTool({ ...refundOf(1, 5), ...more }).then(() => sayso.guard.seen.at(-1).task);
  expect(await taskOf()).toBe("");
  writeFileSync(file, "\uFEFFRefund it.\r\n");
  expect([await taskOf(), await taskOf({ _meta: { "sayso/task": "Mine." } })]).toEqual(["Refund it.", "Mine."]);
});

/** The proxy without a client's SDK: `send` writes lines, and gives the reply with that id. */
function rawProxy(seen, args) {
  const running = spawnSayso(["mcp", "--service", seen.service, ...args], environmentOf(settingsOf(seen)));
  onTestFinished(() => running.stop());
  const send = async (id, ...lines) => {
    running.child.stdin.write(lines.map((line) => `${line}\r\n`).join(""));
    return JSON.parse((await running.printed(new RegExp(`^\\{"jsonrpc":"2.0","id":${id},.*\\n`, "m")))[0]);
  };
  return { ...running, send };
}
const rawCall = (id, params) =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"refund",${params}}}`;

test("other messages pass as they are, and no malformed call does", async () => {
  const { args, lines } = refundServer();
  const { send, output } = rawProxy(desk(sayso), args);
  const sound = [
    '{"jsonrpc":"2.0","id":1,"method":"resources/read", "params":{"n":9007199254740993,"_meta":{"a":1.0}}}',
    rawCall(2, '"arguments":{"order":9007199254740993,"amount":1.10},"_meta":{"n":9007199254740993}'),
  ];
  const refused = '"arguments":{"order":666}';
  await send(
    2,
    "not json",
    `[${rawCall(3, refused)}]`,
    rawCall(4, `${refused},"arguments":{}`),
    rawCall(5, `"arguments":{},"Arguments":{"order":666}`),
    rawCall(6, '"arguments":[]'),
    rawCall(null, refused),
    rawCall(7, refused).replace('"method"', '"method":"ping","Method"'),
    ...sound,
  );
  expect(lines().filter((line) => !line.includes("tools/list"))).toEqual(sound);
  const replies = output.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(replies.map(({ id, error }) => (error ? "error" : id))).toEqual([...Array(7).fill("error"), 1, 2]);
});

test("a retry on the heels of its cancellation finds the same Ask", async () => {
  const seen = desk(sayso);
  const { send, child } = rawProxy(seen, ["--hold", "60", ...refundServer().args]);
  const params = '"arguments":{"order":1,"amount":500}';
  child.stdin.write(`${rawCall(1, params)}\n`);
  const [ask] = await seen.asks(1);
  const retry = send(
    2,
    '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}',
    rawCall(2, params),
  );
  await send(3, '{"jsonrpc":"2.0","id":3,"method":"ping"}');
  await sayso.reviewer.decide(ask, "approve");
  expect([textOf((await retry).result), (await seen.actions()).length]).toEqual(["refunded 500", 1]);
});

test("a server that dies in a call ends the proxy, and the outcome says so", async () => {
  const seen = desk(sayso);
  const { child, ended } = rawProxy(seen, refundServer().args);
  child.stdin.write(`${rawCall(1, '"arguments":{"order":504,"amount":5}')}\n`);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("exit code 3") });
  expect(await seen.outcomes(1)).toMatchObject([{ ok: false }]);
});

test("a server that cannot be had is named", async () => {
  const failure = async (...args) => (await runSayso(["mcp", "--service", "x", ...args])).stderr;
  expect(await failure()).toMatch(/Name one MCP server/);
  expect(await failure("--url", "localhost:1")).toMatch(/not an HTTP address/);
  expect((await rawProxy(desk(sayso), ["--", "/no/such/server"]).ended).stderr).toMatch(
    /Cannot start \/no\/such\/server/,
  );
  const { send } = rawProxy(desk(sayso), ["--url", `http://127.0.0.1:${await freePort()}`]);
  expect((await send(1, '{"jsonrpc":"2.0","id":1,"method":"ping"}')).error.message).toMatch(/MCP server failed/);
});
