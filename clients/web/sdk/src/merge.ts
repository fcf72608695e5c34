export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Apply a JSON Merge Patch (RFC 7386). Untouched parts keep their identity; nothing is changed. */
export function merge<Document extends object>(document: Document, patch: object): Document {
  const changes = Object.entries(patch);
  if (changes.length === 0) return document;
  // A Map, so that a key such as `__proto__` is only a key.
  const merged = new Map(Object.entries(document));
  for (const [key, value] of changes) {
    const before = merged.get(key);
    if (value === null) merged.delete(key);
    else merged.set(key, isMap(value) ? merge(isMap(before) ? before : {}, value) : value);
  }
  return Object.fromEntries(merged) as Document;
}
