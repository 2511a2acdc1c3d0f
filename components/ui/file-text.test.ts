import { expect, test } from "vitest";
import { textOf } from "./file-text";

const read = (bytes) => textOf(new File([bytes], "notes.json"));

test("UTF-8 and both kinds of UTF-16 read the same", async () => {
  const utf16 = Buffer.from("\uFEFFZoë", "utf16le");
  for (const bytes of [Buffer.from("Zoë"), Buffer.from("\uFEFFZoë"), utf16, Buffer.from(utf16).swap16()])
    expect(await read(bytes)).toBe("Zoë");
});

test("another encoding is refused by name, and never misread", async () => {
  await expect(read(Buffer.from("Zoë's", "latin1"))).rejects.toThrow("notes.json is not UTF-8");
});
