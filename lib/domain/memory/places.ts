/** Resolves `.`, `..` and doubled slashes by their text alone: Sayso cannot see the agent's links. */
export function normalisePath(path: string): string {
  const windows = /^([a-z]:|\.{1,2})\\/i.test(path);
  const kept: string[] = [];
  for (const segment of path.split(windows ? /[\\/]/ : "/")) {
    const last = kept.at(-1);
    if (segment === ".." && last !== undefined && last !== ".." && !(kept.length === 1 && last.startsWith("~")))
      kept.pop();
    else if (segment !== "" && segment !== "." && !(segment === ".." && path.startsWith("/"))) kept.push(segment);
  }
  return path.startsWith("/") ? `/${kept.join("/")}` : kept.join("/") || (path && ".");
}

export function looksLikePath(text: string): boolean {
  return /^(\/|\.{1,2}[\\/]|~\/|[a-z]:\\)/i.test(text) && !text.includes("\n");
}

export function urlOf(text: string): URL | null {
  return /^[a-z][a-z\d+.-]{0,20}:\/\/[^\s\\]+$/i.test(text) && URL.canParse(text) ? new URL(text) : null;
}

/** The host of one URL or one plain address. A list of addresses in a string has none. */
export function hostOf(text: string): string | null {
  return (
    (urlOf(text)?.hostname || /^[\w.+'-]{1,64}@([a-z\d.-]+)$/i.exec(text)?.[1])?.toLowerCase().replace(/\.$/, "") ??
    null
  );
}

export function inDomain(host: string, domain: string): boolean {
  return host === domain || host.endsWith(`.${domain}`);
}

/** Whether a path is a folder or lies under it. Both are normalised already. */
export function inFolder(path: string, folder: string): boolean {
  if (folder === ".") return !/^(\/|~|\$|\.\.(\/|$)|[a-z]:)/i.test(path);
  const inside = folder === "/" ? folder : `${folder}/`;
  return path === folder || (path.startsWith(inside) && !path.startsWith("../", inside.length));
}

/** A URL or a path is compared once normalised, and by whole segments. */
export function hasPrefix(text: string, prefix: string, isPath: boolean): boolean {
  const [url, base] = [urlOf(text), urlOf(prefix)];
  if (base) {
    const sameSite = url?.protocol === base.protocol && url.host === base.host;
    return sameSite && url.search.startsWith(base.search) && hasPrefix(url.pathname, base.pathname, true);
  }
  if (isPath || prefix.includes("/") || looksLikePath(prefix))
    return inFolder(normalisePath(text), normalisePath(prefix));
  return text.startsWith(prefix);
}

/** A climb that normalising leaves alone, and that the tool may still follow: `%2e%2e`, `..\`. */
export function hidesClimb(text: string): boolean {
  return /%(2e|2f|5c|25)|\.\.[\\;]|\\\.\./i.test(text);
}

/** The deepest folder that holds every path, or null if that is the root or nothing. */
export function commonFolder(paths: string[]): string | null {
  const [first = [], ...rest] = paths.map((path) => normalisePath(path).split("/").slice(0, -1));
  const differs = first.findIndex((segment, index) => rest.some((other) => other[index] !== segment));
  const folder = first.slice(0, differs < 0 ? undefined : differs).join("/");
  return /^(|~|[a-z]:|(\.\.\/?)+)$/i.test(folder) ? null : `${folder}/`;
}
