import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const isSource = (path: string): boolean => /\.c$/i.test(path);

const withoutStringsOrComments = (code: string): string =>
  code.replace(/'\\?"'|"[^"\n]*"|\/\/.*|\/\*[^]*?(\*\/|$)/g, '');

/** The names of the functions that it defines. */
export function functionsOf(code: string): string[] {
  const headings = withoutStringsOrComments(code).matchAll(/\b(\w+)\s*\([^()]*\)\s*\{/g);
  return Array.from(headings, ([, name]) => name!).filter((name) => !/^(if|for|while|switch)$/.test(name));
}

export const definesMain = (code: string): boolean => functionsOf(code).includes('main');

export const wordsOf = (code: string): string[] => withoutStringsOrComments(code).match(/\w+/g) ?? [];

/** The names in its `#include "…"` lines, and perhaps in its `#include <…>` lines too. */
export function includesOf(code: string, openings: '"' | '"<' = '"'): string[] {
  // A byte order mark may come before the first.
  const lines = new RegExp(String.raw`^[^\w\n#/]*#[ \t]*include[ \t]*[${openings}]([^">\n]+)`, 'gm');
  return Array.from(code.matchAll(lines), ([, name]) => name!);
}

/** Some C files, and all that they include of their own. */
export function withIncludes(sources: readonly string[], isOwn = (_path: string) => true): string[] {
  const files = new Set(sources);
  for (const file of files) {
    const paths = includesOf(codeIn(file)).map((name) => join(dirname(file), name));
    for (const path of paths.filter(isOwn)) files.add(path);
  }
  return [...files];
}

/** A file that cannot be read has no code. The compiler will say why. */
export function codeIn(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
