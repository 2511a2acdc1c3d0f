import { showInvisible } from "@/lib/domain/invisible";

/** Progress and logs go to standard error, which leaves standard output to results. */
export function say(line = ""): void {
  process.stderr.write(`${showInvisible(line)}\n`);
}

const BAR_WIDTH = 24;

/** Redraws one line on a terminal, and prints each tenth into a log. */
export function downloadBar(): (loaded: number, total: number, file: string) => void {
  const shown = new Map<string, number>();
  return (loaded, total, file) => {
    // Small files come and go too fast to be worth a line.
    if (total < 1e6) return;
    const share = Math.min(1, loaded / total);
    const stage = Math.floor(share * (process.stderr.isTTY ? 100 : 10));
    if (shown.get(file) === stage) return;
    shown.set(file, stage);
    const bar = "█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
    const line = `Fetching ${showInvisible(file)} ${bar} ${Math.floor(share * 100)}% of ${Math.round(total / 1e6)} MB`;
    process.stderr.write(process.stderr.isTTY ? `\r${line}${share === 1 ? "\n" : ""}` : `${line}\n`);
  };
}
