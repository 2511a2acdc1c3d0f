/** A number with separators, a run of letters and digits, or one character of a script written without spaces. */
const TOKEN =
  /\d{1,3}(?:,\d{3})+(?:\.\d+)?(?![\p{L}\p{N}])|\d+\.\d+(?![\p{L}\p{N}]|\.\d)|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]+|[\p{L}\p{M}]+/gu;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const LONGEST_PHRASE = 3;

/** Lower-case words and numbers, with `1,200.50` read as `1200.5`. */
export function tokensOf(text: string): string[] {
  const tokens =
    text
      .replace(/\\[nrt]/g, " ")
      .toLowerCase()
      .match(TOKEN) ?? [];
  return tokens.map((token) => (/^\d+[.,]/.test(token) ? String(Number(token.replaceAll(",", ""))) : token));
}

function dateSpellings(month: number, day: number): string[] {
  const short = MONTHS[month - 1] ?? "";
  const long = new Date(Date.UTC(2000, month - 1)).toLocaleString("en", { month: "long", timeZone: "UTC" });
  const days = [`${day}`, ...["st", "nd", "rd", "th"].map((suffix) => `${day}${suffix}`)];
  const named = [short, long].flatMap((name) =>
    days.flatMap((d) => [`${name} ${d}`, `${d} ${name}`, `${d} of ${name}`]),
  );
  const [mm, dd] = [month, day].map((part) => String(part).padStart(2, "0"));
  return [...named, `${month} ${day}`, `${mm} ${dd}`, `${dd} ${mm}`];
}

function timeSpellings(hour: number, minutes: string): string[] {
  const [clock, half] = [hour % 12 || 12, hour < 12 ? "am" : "pm"];
  const exact = [`${hour} ${minutes}`, `${clock} ${minutes}`, `${clock} ${minutes}${half}`];
  if (minutes !== "00") return exact;
  return [...exact, `${clock}${half}`, `${clock} ${half}`, ...(hour === 12 ? ["noon"] : [])];
}

/** The ways in which a person or a tool may have written a value. */
export function spellingsOf(value: string): string[] {
  const [, month, day] = /^\d{4}-(0[1-9]|1[0-2])-(\d\d)(?:$|[T ]\d)/.exec(value) ?? [];
  if (month) return [value, value.slice(0, 10), ...dateSpellings(Number(month), Number(day))];
  const [, hour, minutes] = /^(\d\d?):(\d\d)(?::00)?$/.exec(value) ?? [];
  if (minutes) return [value, ...timeSpellings(Number(hour), minutes)];
  if (!/^\d{1,15}(\.\d+)?$/.test(value)) return [value];
  const number = Number(value);
  const spellings = [value, ...["k", "m", "gb", "mb", "mg", "h", "d", "x", "kg"].map((unit) => `${value}${unit}`)];
  if (NUMBER_WORDS[number]) spellings.push(NUMBER_WORDS[number]);
  if (number >= 1000 && number % 1000 === 0) spellings.push(`${number / 1000}k`);
  return spellings;
}

function phrasesOf(tokens: string[]): string[] {
  const size = Math.min(LONGEST_PHRASE, tokens.length);
  return tokens.slice(size - 1).map((_, start) => tokens.slice(start, start + size).join(" "));
}

/**
 * For each value, the index of the last text that holds it as whole words, or -1.
 * Values are compared as overlapping three-word phrases, so each text is read once however many values there are.
 */
export function findValues(values: string[], texts: string[]): number[] {
  const words = new Set<string>();
  const seenIn = new Map<string, number>();
  const wanted = values.map((value) =>
    spellingsOf(value).map((spelling) => {
      const tokens = tokensOf(spelling);
      const phrases = phrasesOf(tokens);
      for (const token of tokens) words.add(token);
      for (const phrase of phrases) seenIn.set(phrase, -1);
      return phrases;
    }),
  );
  for (const [index, text] of texts.entries()) {
    let recent: string[] = [];
    for (const token of tokensOf(text)) {
      recent = words.has(token) ? [token, ...recent.slice(0, LONGEST_PHRASE - 1).map((run) => `${run} ${token}`)] : [];
      for (const phrase of recent) if (seenIn.has(phrase)) seenIn.set(phrase, index);
    }
  }
  const lastHolding = (phrases: string[]): number =>
    phrases.length === 0 ? -1 : phrases.reduce((last, phrase) => Math.min(last, seenIn.get(phrase) ?? -1), Infinity);
  return wanted.map((spellings) => Math.max(...spellings.map(lastHolding)));
}
