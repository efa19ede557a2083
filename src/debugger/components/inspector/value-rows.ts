import { html, type TemplateResult } from 'lit';
import { sameValue } from '../../../core/defaults/plain-data.ts';

// What the trees of a game's state and of a program's variables share.

/** Of the members of one value that did not change, and of those that did. */
const MOST_LISTED = 100;

type Data = Readonly<Record<string, unknown>>;

/** The members to list, and how many that leaves out. */
export function listedKeys(now: Data, old: Data, onlyChanged = false): { listed: string[]; others: number } {
  const keys = [...new Set([...Object.keys(now), ...Object.keys(old)])];
  const changed = new Set(keys.filter((key) => !sameValue(now[key], old[key])).slice(0, MOST_LISTED));
  const listed = keys.filter((key, index) => (!onlyChanged && index < MOST_LISTED) || changed.has(key));
  return { listed, others: keys.length - listed.length };
}

export function change(old: string, now: string): TemplateResult {
  return html`<del>${old || 'none'}</del> → <ins>${now || 'none'}</ins>`;
}
