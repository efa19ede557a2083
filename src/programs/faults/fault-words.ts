import type { Fault } from '../../check/run.ts';

type Words = Pick<Fault, 'kind' | 'sentence'>;

export const UNSET_VALUE = 'uninitialised variable';
export const ENDLESS_LOOP = 'endless loop';
export const ENDLESS_RECURSION = 'endless recursion';

/** The tools' words and the signals' names, and ours for a beginner. The first that fits is used. */
// prettier-ignore
const FAULTS: readonly (readonly [RegExp, kind: string, sentence: string | ((...found: string[]) => string)])[] = [
  [/index (-?\d+) out of bounds for type '[^[']*\[(\d+)\]/, 'index out of bounds',
    (index, length) => `It used index ${index} of an array whose indexes go from 0 to ${Number(length) - 1}.`],
  [/index (-?\d+) out of bounds/, 'index out of bounds',
    (index) => `It used index ${index}, which is outside the array.`],
  [/Assertion (?:failed: \(|[`'"])(.*)(?:\), function|['"] failed)/, 'failed assertion',
    (condition) => `It asserted that ${condition}, which was false.`],
  [/uninitiali[sz]ed|not a valid value for type/i, UNSET_VALUE,
    'It used a variable before giving it a value.'],
  [/(buffer|variable)[- ](over|under)flow|insufficient space|unknown-crash/, 'outside an array',
    'It read or wrote beyond the end of an array, or before its start. Check the index, and that each string fits.'],
  [/use.after.(scope|return)/, 'variable no longer exists',
    'It used a pointer to a local variable after the block or function that held the variable had ended.'],
  [/use.after.free/, 'use after free', 'It used memory after giving it to free.'],
  [/double.free|attempting free/, 'bad free',
    'It freed the same memory twice, or memory that did not come from malloc.'],
  [/stack.overflow/, ENDLESS_RECURSION,
    'It ran out of stack. A function keeps calling itself, or a local array is far too large.'],
  [/null pointer|address 0x0{9}\w{3}\b/i, 'null pointer',
    'It used a pointer that is NULL or a small number. Is an & missing in a call of scanf?'],
  [/division by zero|\bFPE\b|SIGFPE|arithmetic error/, 'division by zero', 'It divided by zero, with / or %.'],
  [/integer overflow|negation of|outside the range of representable/, 'number too large',
    'A calculation gave a number too large for its type.'],
  [/param-overlap/, 'overlapping copy', 'It copied a string or an array onto itself.'],
  [/SEGV|BUS\b|misaligned address|invalid pointer|illegal array/, 'invalid memory access',
    'It used memory that is not its own (a segmentation fault). Look for an index outside its array, or a missing & in a call of scanf.'],
  [/used too much memory|allocation-size-too-big|out.of.memory/, 'out of memory',
    'It kept asking for memory, and was stopped.'],
  [/started too many processes/, 'too many processes', 'It kept starting other processes, and was stopped.'],
  [/SIGXFSZ/, 'file too large', 'It kept writing to a file, and was stopped.'],
  [/ABRT/, 'aborted', 'It aborted, as it does after a failed assert or when the C library finds its memory damaged.'],
  [/[rR]untime error: (.*)/, 'undefined behaviour', (what) => `It did something that C does not allow: ${what}.`],
  [/Sanitizer: ([\w-]+)/, 'memory error', (what) => `It misused memory (${what}).`],
  [/(.*)/, 'killed', (name) => `It was ended by the signal ${name}.`],
];

export function wordsFor(cause: string): Words {
  const [pattern, kind, sentence] = FAULTS.find(([each]) => each.test(cause))!;
  return {
    kind,
    sentence: typeof sentence === 'string' ? sentence : sentence(...pattern.exec(cause)!.slice(1)),
  };
}
