// Numbers, written as the command line writes them.

/** Chances below this would show as 0.0%. */
export const RARE = 0.0005;

/** A half goes to the even digit. */
export function fixed(value: number, digits: number): string {
  const isHalf = Number.isInteger(value * 2 ** (digits + 1)) && (value * 10 ** digits) % 1 === 0.5;
  return (isHalf ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value).toFixed(digits);
}

/** Only the impossible is 0%, and only the certain 100%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < RARE) return "<0.1%";
  if (chance < 1 - 1e-12 && chance > 1 - RARE) return ">99.9%";
  return `${fixed(100 * chance, 1)}%`;
}
