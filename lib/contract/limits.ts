/** Past these, a request is refused at once. */
export const LIMITS = {
  bodyBytes: 8 * 1024 * 1024,
  nesting: 64,
  historySteps: 5_000,
  noteCharacters: 10_000,
  expiresInSeconds: 30 * 24 * 3600,
  /** A longer `wait` is shortened to this. */
  waitSeconds: 600,
  pageSize: 500,
} as const;
