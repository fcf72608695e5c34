/** A well-mixed whole number for a seed and a purpose. Stored dragons depend on its every digit. */
export function roll(seed: number, purpose: number): number {
  let bits = seed ^ Math.imul(purpose, 0x9e3779b9);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

export function pick<T>(choices: readonly T[], seed: number, purpose: number): T {
  return choices[roll(seed, purpose) % choices.length] as T;
}
