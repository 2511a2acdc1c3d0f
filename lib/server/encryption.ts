import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const [CIPHER, NONCE_BYTES, TAG_BYTES] = ["aes-256-gcm", 12, 16] as const;

const keyOf = (secret: string): Buffer => Buffer.from(hkdfSync("sha256", secret, "", "sayso.encryption.1", 32));

/** The nonce, the tag and the cipher text, in base64url. */
export function encrypt(secret: string, text: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(secret), nonce);
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
}

/** Null if it was encrypted under another secret, or changed since. */
export function decrypt(secret: string, encrypted: string): string | null {
  const bytes = Buffer.from(encrypted, "base64url");
  try {
    const cipher = createDecipheriv(CIPHER, keyOf(secret), bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    cipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    return Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES + TAG_BYTES)), cipher.final()]).toString("utf8");
  } catch {
    return null;
  }
}
