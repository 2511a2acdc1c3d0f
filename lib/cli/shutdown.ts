/** Closes in order on the first signal, and at once on a later one. */
export function closeOnSignal(close: () => Promise<void>): void {
  let since: number | undefined;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => {
      // Under npm, one Ctrl+C arrives twice: from the terminal, and passed on.
      if (since !== undefined) return Date.now() - since > 1_000 ? process.exit(1) : undefined;
      since = Date.now();
      close().then(
        () => process.exit(0),
        () => process.exit(1),
      );
    });
  }
}
