/** One of xterm's 256 colours past the first 16, as red, green and blue. */
export function rgbOf(number) {
  if (number >= 232) return Array(3).fill(8 + (number - 232) * 10);
  return [36, 6, 1]
    .map((step) => Math.floor((number - 16) / step) % 6)
    .map((level) => level && 55 + level * 40);
}

function luminance(rgb) {
  const [red, green, blue] = rgb
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The contrast ratio of WCAG 2, from 1 to 21. */
export function contrast(one, other) {
  const [darker, lighter] = [one, other].map(luminance).toSorted((left, right) => left - right);
  return (lighter + 0.05) / (darker + 0.05);
}
