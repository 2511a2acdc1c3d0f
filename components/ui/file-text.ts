const UTF16: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** A chosen file's text, without its byte-order mark. PowerShell saves a redirected reply as UTF-16. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(UTF16[bytes.subarray(0, 2).join()] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, and choose it again.`);
  }
}
