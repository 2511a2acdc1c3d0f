/** A run of characters that draw nothing, or change how others are drawn. Line ends and tabs are ordinary. */
export const INVISIBLE =
  /((?:(?![\n\t]|\r\n|(?<=\p{Emoji})\uFE0F)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]){1,1000})/gu;

export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** For plain text, such as a terminal or a message, where nobody's words may act as controls. */
export function showInvisible(text: string): string {
  return text.replace(INVISIBLE, (run) => `[${[...run].map(codePointName).join(" ")}]`);
}
