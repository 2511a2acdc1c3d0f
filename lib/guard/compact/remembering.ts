/** Caches a function of a text, and forgets the least recently used results past `size`. */
export function remembering<T>(size: number, compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    const result = results.get(text) ?? compute(text);
    results.delete(text);
    // A slice of a long text would keep all of it alive.
    results.set(structuredClone(text), result);
    if (results.size > size) results.delete(results.keys().next().value as string);
    return result;
  };
}
