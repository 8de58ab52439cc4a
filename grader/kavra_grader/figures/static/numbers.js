export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const dot = (a, b) => sum(a.map((entry, at) => entry * b[at]));

export function softmax(scores) {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/** Formats a number with a decimal point, as numpy does, a true minus sign, and never as −0. */
export function fixed(number, digits = 3) {
  const size = Number.isFinite(number) ? Math.abs(number).toFixed(digits) : "∞";
  return number < 0 && Number(size) !== 0 ? `−${size}` : size;
}

/** Formats a number without trailing zeros, as an author writes it. */
export const short = (number) => fixed(number).replace(/\.?0+$/, "");

export const factor = (number) => (number < 0 ? `(${short(number)})` : short(number));

// The spaces in a tuple or a product do not break, so a long sum wraps between its terms.
export const tuple = (numbers, write = short) =>
  `(${numbers.map((number) => write(number)).join(",\u00a0")})`;

export const times = (left, right) => `${left}\u00a0×\u00a0${right}`;

export const products = (a, b) =>
  a.map((entry, at) => times(factor(entry), factor(b[at]))).join(" + ");

/** The class that shades a share between 0 and 1. */
export const heat = (share) => `heat-${Math.round(Math.min(1, share) * 9)}`;
