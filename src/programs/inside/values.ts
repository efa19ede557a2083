import type { Value } from '../../core/program/inside.ts';
import { unescaped } from './gdb.ts';

/** An address, which has yet to be followed. */
export class Pointer {
  constructor(readonly address: string) {}
}

export type GdbValue = Value | Pointer | GdbValue[] | { [member: string]: GdbValue };

const TOKEN =
  /\s*(?:(?<name>\w+) = |(?:0x[\da-f]+ )(?<pointed>"(?:[^"\\]|\\.)*")(?:\.\.\.)?|"(?<chars>(?:[^"\\]|\\.)*)"|-?\d+ '(?<char>(?:[^'\\]|\\.)+)'|(?<mark>[{},])|(?<word>(?:<[^>]*>|[^{},])+))/gy;

/** Reads a value as gdb prints it for C. */
export function parseValue(text: string): GdbValue {
  const tokens = Array.from(text.matchAll(TOKEN), ({ groups }) => groups!);
  let next = 0;

  function read(): GdbValue {
    const { pointed, chars, char, mark, word } = tokens[next++] ?? {};
    if (pointed !== undefined) return textOf(unescaped(pointed.slice(1, -1)).replace(/^[\xFE\xAA][^]*/, ''));
    if (chars !== undefined) return charactersOf(unescaped(chars));
    if (char !== undefined) return characterOf(unescaped(char));
    if (mark !== '{') return scalarOf(word?.trim() ?? '');
    const members: [name: string | undefined, value: GdbValue][] = [];
    while (next < tokens.length && tokens[next]!['mark'] !== '}') {
      const name = tokens[next]!['name'];
      if (name !== undefined) next++;
      members.push([name, read()]);
      if (tokens[next]?.['mark'] === ',') next++;
    }
    next++;
    return members.every(([name]) => name === undefined)
      ? members.map(([, value]) => value)
      : Object.fromEntries(members.map(([name = '(unnamed)', value]) => [name, value]));
  }
  return read();
}

/** The same, with each pointer as its address. */
export function unfollowed(text: string): Value {
  return JSON.parse(
    JSON.stringify(parseValue(text), (_, value: unknown) =>
      value instanceof Pointer ? value.address : value,
    ),
  ) as Value;
}

function scalarOf(word: string): GdbValue {
  const [address] = /^0x[\da-f]+/.exec(word) ?? [];
  if (address !== undefined) return address === '0x0' ? null : new Pointer(address);
  if (word === 'true' || word === 'false') return word === 'true';
  return Math.abs(Number(word)) <= Number.MAX_SAFE_INTEGER ? Number(word) : word;
}

const textOf = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

/** One that cannot be seen is its number. */
const characterOf = (byte: string): Value =>
  /^[ -~]$/.test(byte) ? byte : Buffer.from(byte, 'latin1').readInt8();

/** An array of characters is a string unless it has holes. What is left of the pattern that it was filled with is none of it. */
function charactersOf(bytes: string): Value {
  const text = bytes.replace(/(^|\0)[\0\xFE\xAA]*$/, '');
  return text.includes('\0') ? bytes.split('').map(characterOf) : textOf(text);
}
