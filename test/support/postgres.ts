import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { freePort } from "./free-port";

const DEBIAN = "/usr/lib/postgresql";
const folders = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
  ...process.env.PATH.split(delimiter),
];
const bin = folders.find((folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name))));
if (!bin && process.env.CI) throw new Error("PostgreSQL is not installed, and CI may not skip its tests.");

export const hasPostgres = bin !== undefined;

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

/** A throw-away cluster on loopback. `crash` stops it without a checkpoint, and `start` brings it back. */
export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "sayso-pg-"));
  const options = { ...owner(), cwd: folder, stdio: "ignore" };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  execFileSync(
    join(bin, "initdb"),
    ["-D", folder, "-U", "sayso", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
    options,
  );
  const port = await freePort();
  const url = `postgresql://sayso@127.0.0.1:${port}/postgres`;
  let child;
  const start = async () => {
    child = spawn(join(bin, "postgres"), ["-D", folder, "-p", String(port), "-h", "127.0.0.1", "-k", ""], options);
    for (;;) {
      const client = new pg.Client(url);
      if (
        await client.connect().then(
          () => client.end().then(() => true),
          () => false,
        )
      )
        return;
      if (child.exitCode !== null) throw new Error("PostgreSQL did not start.");
      await sleep(50);
    }
  };
  const crash = async () => child.kill("SIGQUIT") && (await once(child, "exit"));
  await start();
  return { url, start, crash, close: () => crash().then(() => rmSync(folder, { recursive: true, force: true })) };
}
