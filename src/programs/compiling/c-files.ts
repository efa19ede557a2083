import { readFileSync } from 'node:fs';

export const isSource = (path: string): boolean => /\.c$/i.test(path);

export function definesMain(code: string): boolean {
  const withoutStringsOrComments = code.replace(/"[^"\n]*"|\/\/.*|\/\*[^]*?(\*\/|$)/g, '');
  return /\bmain\s*\([^()]*\)\s*\{/.test(withoutStringsOrComments);
}

/** The names in its `#include "…"` lines. */
export function includesOf(code: string): string[] {
  return Array.from(code.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm), ([, name]) => name!);
}

/** A file that cannot be read has no code. The compiler will say why. */
export function codeIn(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
