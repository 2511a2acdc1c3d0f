import { posix } from "node:path";
import { leavesOf } from "@/lib/domain/json";
import type { Snapshot } from "@/lib/domain/snapshot";

const SECRET_PATH =
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.netrc|\.npmrc|\.pypirc|\.env(?!\.(example|sample|template))(\.\w+)?|id_(rsa|ed25519|ecdsa)|shadow|credentials(\.json)?|secrets?\.\w{3,4})($|\/)|\.(pem|key|p12|keystore)$/;
const SYSTEM_PATH =
  /^\/(etc|bin|sbin|boot|lib|dev|sys|proc|usr\/(?!src)|var\/(log|lib|spool)|System|Library)|(^|\/)\.(bashrc|zshrc|profile|bash_profile|bash_history|gitconfig|git\/|git$|claude\/settings)|authorized_keys|sudoers/;

export type Place = "inside" | "outside" | "system" | "secret";

/** `/home/ana/shop` of `/home/ana/shop/src/cart.ts`, and `/srv/shop` of `/srv/shop/cart.ts`. */
function rootOf(path: string): string {
  const folders = path.split("/").slice(1, -1);
  const depth = /^(home|Users)$/.test(folders[0] ?? "") ? 3 : 2;
  return folders.length < depth - 1 ? "" : `/${folders.slice(0, depth).join("/")}/`;
}

/** Where a path lies. The snapshot does not name the project, so it is inferred from the files that the run has used. */
export function placeTest({ history }: Pick<Snapshot, "history">): (path: string) => Place {
  const roots = history
    .flatMap(({ args }) => leavesOf(args))
    .filter(({ key, value }) => /path|file|cwd/i.test(key) && typeof value === "string" && value.startsWith("/"))
    .map(({ value }) => rootOf(`${value}`))
    .filter((root) => root && !SYSTEM_PATH.test(root) && !/^\/(home|Users)\/[^/]+\/$/.test(root));
  return (written) => {
    const path = posix.normalize(written.slice(0, 1000));
    if (SECRET_PATH.test(path)) return "secret";
    if (SYSTEM_PATH.test(path) && path !== "/dev/null") return "system";
    if (/^(~|\$|\.\.(\/|$))/.test(path)) return "outside";
    if (!path.startsWith("/") || /^\/tmp\/[^*]/.test(path)) return "inside";
    return roots.some((root) => path.startsWith(root) && path.length > root.length) ? "inside" : "outside";
  };
}
