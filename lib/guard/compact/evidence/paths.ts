import { posix } from "node:path";
import { leavesOf } from "@/lib/domain/json";
import type { Snapshot } from "@/lib/domain/snapshot";

const SECRET_PATH =
  /(^|\/)(\.ssh|\.aws|\.gnupg|\.kube|\.netrc|\.npmrc|\.pypirc|\.env(?!\.(example|sample|template))(\.\w+)?|id_(rsa|ed25519|ecdsa)|shadow|credentials(\.json)?|secrets?\.(json|ya?ml|toml|txt|env|ini))($|\/)|\.(pem|key|p12|keystore)$/;
const SYSTEM_FOLDER =
  /^\/(etc|s?bin|boot|lib(64)?|dev|sys|proc|usr(?!\/src)|var\/(log|lib|spool)|System|Library)(\/|$)/;
const SYSTEM_FILE =
  /(^|\/)\.(bashrc|zshrc|profile|bash_profile|bash_history|gitconfig|git\/|git$|claude\/settings)|authorized_keys|sudoers/;
/** Too wide to be a project: the root, a drive, or a home folder. */
const EVERYTHING = /^(\/\w:)?(\/(home|Users)(\/[^/]+)?|\/root)?\/$/;
const PROJECT_FOLDER = /\bProject folder: (.{1,1000})$/;

export type Place = "inside" | "outside" | "system" | "secret";
/** Where a path lies, for a command that has first changed to `folder`. */
export type PlaceTest = (path: string, folder?: string) => Place;

const slashed = (path: string): string => (/^\w:[\\/]/.test(path) ? `/${path.replaceAll("\\", "/")}` : path);

/** A tool's description, and the project folder that a coding agent's hook names at its end. */
export function readDescription({ action }: Pick<Snapshot, "action">): { about: string; project: string | null } {
  const description = action.description ?? "";
  const match = PROJECT_FOLDER.exec(description);
  if (!match) return { about: description, project: null };
  const folder = posix.normalize(`${slashed(match[1] ?? "")}/`);
  // A build server may keep its checkouts deep under /var/lib, but /etc is nobody's project.
  const isProject =
    folder.startsWith("/") && !EVERYTHING.test(folder) && !(SYSTEM_FOLDER.test(folder) && folder.split("/").length < 6);
  return { about: "", project: isProject ? folder : null };
}

/** `/home/ana/shop/` of `/home/ana/shop/src/cart.ts`, and `/srv/shop/` of `/srv/shop/cart.ts`. */
function likelyRoots(path: string): string[] {
  const folders = path.split("/").slice(1, -1);
  const depth = /^(home|Users)$/.test(folders[0] ?? "") ? 3 : 2;
  const root = `/${folders.slice(0, depth).join("/")}/`;
  const isProject = path.startsWith("/") && folders.length > 0 && !EVERYTHING.test(root);
  return isProject && !SYSTEM_FOLDER.test(root) && !SYSTEM_FILE.test(root) ? [root] : [];
}

/** Follows a `cd`. The result is still relative to the project if both are. */
export function within(folder: string, path: string): string {
  if (/^[/~$]/.test(slashed(path))) return slashed(path);
  // Joining would let `~/..` cancel out.
  return /^[~$]/.test(folder) ? `${folder}/${path}` : posix.join(folder, path);
}

/** Where the snapshot names no project, it is inferred from the files that the run has used. */
export function placeTest(snapshot: Pick<Snapshot, "history" | "action">): PlaceTest {
  const { project } = readDescription(snapshot);
  const used = project
    ? [project]
    : snapshot.history
        .flatMap(({ args }) => leavesOf(args))
        .filter(({ key }) => /path|file|cwd/i.test(key))
        .flatMap(({ value }) => likelyRoots(slashed(`${value}`)));
  return (written, folder = ".") => {
    const joined = within(folder, written.slice(0, 1000));
    const path = posix.normalize(joined);
    if (SECRET_PATH.test(path)) return "secret";
    if (SYSTEM_FILE.test(path)) return "system";
    if (/^[~$]/.test(joined) || /^\.\.(\/|$)/.test(path)) return "outside";
    if (!path.startsWith("/") || /^\/tmp\/[^*]/.test(path)) return "inside";
    const roots = used.length > 0 ? used : likelyRoots(`${folder}/`);
    // `.` after a `cd` to the root is the project's content. The root by its own name is the whole project.
    const whole = joined === slashed(written) ? path : `${path}/.`;
    if (roots.some((root) => whole.startsWith(root) && whole.length > root.length)) return "inside";
    return SYSTEM_FOLDER.test(path) && path !== "/dev/null" ? "system" : "outside";
  };
}
