import { codeIn } from '../../programs/compiling/c-files.ts';
import type { Observation } from '../../references/assignment/observation.ts';
import type { CompiledModel } from './compiled-model.ts';
import type { Pair } from './folder.ts';
import { requireOutput } from './require-output.ts';

/** What the model does with each example. How one is laid out is no part of it, if that makes no difference to the model. */
export async function playExamples(model: CompiledModel, pairs: readonly Pair[]): Promise<Observation[]> {
  const given = await Promise.all(pairs.map(({ lines }) => model.observe(lines)));
  for (const [index, pair] of pairs.entries()) requireOutput(pair, given[index]!.outputs.join(''));
  const commandSites = new Set(given.flatMap((each) => (each.hasExited ? [] : each.sitesAt(each.read)[0]!)));
  return Promise.all(
    given.map(async (example) => {
      const lines = example.lines.flatMap((_, line) => commandsIn(example, line, commandSites));
      const tidied = await model.observe(lines.map((line) => line.trimEnd()).filter(Boolean));
      return tidied.outputs.join('') === example.outputs.join('') ? tidied : example;
    }),
  );
}

/** A line, cut before each word that is read by a call at which input may end. */
function commandsIn(example: Observation, line: number, sites: ReadonlySet<number>): string[] {
  const text = example.lines[line]!;
  const isCommand = (at: number): boolean =>
    sites.has(example.sitesAt(line)[Buffer.byteLength(text.slice(0, at))]!);
  const cuts = Array.from(text.matchAll(/(?<=\s)\S/g), ({ index }) => index).filter(isCommand);
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index]));
}

/** The first `scanf` whose format ends in white space. It reads into the next line, which hides where that line belongs. */
export function readingAheadIn(source: string): string | undefined {
  const commentsAndCalls = /\/\/.*|\/\*[^]*?\*\/|(\bscanf\s*\(\s*"[^"]*(?:\s|\\[nt])")/g;
  return [...codeIn(source).matchAll(commentsAndCalls)].find(([, call]) => call)?.[0];
}
