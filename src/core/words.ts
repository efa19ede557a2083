/** `1 life`, `2 lives`, `1,000 turns`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

/** `1,000,000`. `toLocaleString` would load the locale tables, which takes longer than a short game. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `a`, `a and b`, `a, b and c`. */
export function list(items: readonly string[], conjunction = 'and'): string {
  return items.length > 1
    ? `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`
    : items.join('');
}

const MOST_LISTED = 4;

/** The same, but a long one ends in `and 3 more`. */
export function listSome(items: readonly string[]): string {
  const rest = items.slice(MOST_LISTED - 1);
  return list(rest.length > 1 ? [...items.slice(0, MOST_LISTED - 1), `${rest.length} more`] : items);
}

/** The item that a list has most of. Of equals, it is the first. */
export function commonest<Item>(items: readonly Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Someone's text, with the characters that would command a terminal or reorder a line spelt out. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Someone's text, less what XML has no way to write: most control characters, and the two non-characters. */
export function xmlText(text: string): string {
  return printable(text).replace(/[\uFFFE\uFFFF]/g, '\uFFFD');
}

/** The start of someone's text in quotes, for use in a message. */
export function quote(text: string): string {
  return `"${printable(text.length > 40 ? `${text.slice(0, 40)}…` : text)}"`;
}

/** A pattern that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

let segmenter: Intl.Segmenter | undefined;

/** The characters of some text as a reader sees them, so that an emoji or an accented letter is one. */
export function charactersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('');
  return Array.from((segmenter ??= new Intl.Segmenter()).segment(text), ({ segment }) => segment);
}

const LONGEST_SLUG = 70;

/** The first words of some text, as a name for a file. */
export function slugOf(text: string): string {
  const words = text
    .toLowerCase()
    .replaceAll("'", '')
    .match(/[a-z\d]+(\.\d+)*/g) ?? ['case'];
  return words.reduce((slug, word) => (slug.length < LONGEST_SLUG ? `${slug}-${word}` : slug));
}
