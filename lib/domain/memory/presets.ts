export const PRESET_NAMES = ["cautious", "balanced", "permissive"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export interface Preset {
  /** What the guard reads beside the persona's own notes. */
  notes: string[];
  /** How many like approvals make a suggestion. */
  suggestAfter: number;
  /** How long a remembered or suggested allow rule lasts. */
  ruleDays: number;
}

export const PRESETS: Record<PresetName, Preset> = {
  cautious: {
    notes: ["Ask me before you create, update, change, send, share, pay or delete anything."],
    suggestAfter: 5,
    ruleDays: 7,
  },
  balanced: { notes: [], suggestAfter: 3, ruleDays: 30 },
  permissive: {
    notes: ["You may create, update or change anything that the task asks for without asking me."],
    suggestAfter: 2,
    ruleDays: 90,
  },
};
