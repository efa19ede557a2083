import type { SourceLine } from '../../core/program/inside.ts';

/** What a sanitizer, valgrind or dcc wrote to standard error about a program. */
export interface Report {
  /** The tool's own words for what happened. */
  readonly headline: string;
  /** The stack, innermost first, as far as it has lines. */
  readonly places: readonly SourceLine[];
  /** The same stack, as the addresses that its calls return to. */
  readonly addresses: readonly number[];
  /** The same for any two reports of one place, even without lines. */
  readonly signature: string;
  /** What the program itself had written. */
  readonly before: string;
}

/** The form in which we ask the sanitizers for each frame: its number, address, file and line. */
export const FRAME_FORMAT = '    #%n %p at %s:%l';

const UNDEFINED_BEHAVIOUR = /^.*:\d+:\d+: runtime error: .*/m;

const HEADLINES = [
  /^.*: Assertion [`'"].*['"] failed\.?$/m,
  /Assertion failed: .*/,
  UNDEFINED_BEHAVIOUR,
  /==\d+==(ERROR|WARNING): \w+Sanitizer: .*/,
  /^==\d+== .* uninitialised .*/m,
  // The rest are dcc's.
  /^Runtime error: .*(?=(\n.*){1,12}\nExecution stopped)/m,
  /^Runtime error: stack overflow$/m,
  /^Execution stopped (because|by an arithmetic) .*/m,
];

const PLACES = [
  /^(.*?):(\d+):\d+: runtime error: /,
  /^ +#\d+ \w+ at (.*):(\d+)$/,
  /^==\d+== +(?:at|by) 0x\w+: .*? \((.*):(\d+)\)$/,
  /^Execution stopped in .* in (.*) at line (\d+)/,
];

/** What follows this says where some memory came from, which is another stack. */
const SECOND_STACK = /^(Address )?0x\w+ is located|Uninitiali[sz]ed value was/m;

const FRAMES_IN_SIGNATURE = 12;
const PAGE_BYTES = 4096;
const LONGEST_LINE = 2000;

export function readReport(stderr: string): Report | undefined {
  if (stderr === '') return undefined;
  // The program chooses this text, and a very long line would make the patterns slow.
  const text = stderr.replace(/.+/g, (line) => line.slice(0, LONGEST_LINE));
  const match = firstHeadline(text);
  if (!match) return undefined;
  const lines = text.slice(match.index, endOfReport(text, match)).split(SECOND_STACK)[0]!.split('\n');
  const places = lines.flatMap((line) => {
    const [, file, number] = PLACES.map((each) => each.exec(line)).find(Boolean) ?? [];
    return file && Number(number) > 0 ? [{ file, line: Number(number) }] : [];
  });
  // A sanitizer gives the last byte of each call.
  const addresses = lines
    .flatMap((line) => /^ +#\d+ (0x[\da-f]+)/.exec(line)?.[1] ?? [])
    .map((each) => Number(each) + 1);
  // Where code is loaded changes from process to process, but its place within a page does not.
  const frames = addresses.slice(0, FRAMES_IN_SIGNATURE).map((address) => address % PAGE_BYTES);
  const [headline] = match;
  const before = text.slice(0, match.index).replace(/(\w+Sanitizer:DEADLYSIGNAL\n)?(={65}\n)?\n?$/, '');
  return {
    headline,
    places,
    addresses,
    signature: [headline.replace(/==\d+==|0x\w+/g, ''), ...frames].join(),
    before,
  };
}

function firstHeadline(text: string): RegExpExecArray | undefined {
  const matches = HEADLINES.map((each) => each.exec(text)).filter((match) => match !== null);
  return matches.sort((a, b) => a.index - b.index)[0];
}

/** A program that goes on after a fault may have more. A report of undefined behaviour is one line. */
function endOfReport(text: string, { index, 0: headline }: RegExpExecArray): number {
  const end = index + headline.length;
  if (UNDEFINED_BEHAVIOUR.test(headline)) return end;
  const summary = text.indexOf('\nSUMMARY: ', end);
  return summary < 0 ? text.length : summary;
}
