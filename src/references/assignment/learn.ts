import { type Case, inputKey } from '../../check/case.ts';
import { distil } from '../../check/cases/distil.ts';
import { trim } from '../../check/cases/shrink.ts';
import { turnsToTest } from '../../check/cases/tested-turns.ts';
import type { Place, Program, Run } from '../../check/run.ts';
import { capitalise } from '../../core/words.ts';
import { commandAt } from './clauses.ts';
import { AssignmentReference } from './reference.ts';

const MOST_CASES = 300;
const GENERATED = 4000;

/** The examples that every solution agrees on, and short cases that meet all else that the model can be seen to do. */
export async function learnSuite(
  reference: AssignmentReference,
  onProgress: (done: number, total: number) => void,
): Promise<Case[]> {
  const examples: Case[] = [];
  for (const example of reference.assignment.grammar.examples) {
    const expected = await reference.run({ lines: example.lines });
    const own =
      expected?.turns.flatMap(({ stages }, turn) => (stages.includes(expected.case.stage) ? turn : [])) ?? [];
    const tested = expected && turnsToTest(expected, []);
    if (!expected || !tested) continue;
    const title = capitalise(reference.aboutTurn(example, Math.min(own.at(-1)!, example.read)));
    examples.push({
      ...expected.case,
      title,
      tested: [...new Set([...own, ...tested])].sort((a, b) => a - b),
    });
  }
  const distilled = await distil(reference, {
    generated: GENERATED,
    mostCases: Math.max(MOST_CASES - examples.length, MOST_CASES / 2),
    shorten: trimWithoutVetting(reference),
    onProgress: (done) => onProgress(done, GENERATED),
  });
  const titled: Case[] = [];
  for (const each of distilled) titled.push(await withFullTitle(reference, each));
  const rank = ({ stage }: Case): number => reference.stages.indexOf(stage);
  return withDistinctTitles(
    merged([...examples, ...titled])
      .slice(0, MOST_CASES)
      .sort((a, b) => rank(a) - rank(b)),
  );
}

/** Vetting takes most of the time of a run, so only the end of the search is vetted, unless that is refused. */
function trimWithoutVetting(reference: AssignmentReference): typeof trim {
  const { assignment } = reference;
  const hasty = new AssignmentReference({
    ...assignment,
    model: { observe: (lines) => assignment.model!.observe(lines), vet: async () => true },
  });
  return async (_, original, choose) => {
    const trimmed = await trim(hasty, original, choose);
    return (await reference.run(trimmed, trimmed.stage)) ? trimmed : trim(reference, original, choose);
  };
}

/** A case that is in its stage for the sake of an earlier command is named after both. */
async function withFullTitle(reference: AssignmentReference, own: Case): Promise<Case> {
  const { model, coverage, grammar } = reference.assignment;
  const observation = (await model!.observe(own.lines))!;
  const needed = coverage!.stagesOf(observation).indexOf(reference.stages.indexOf(own.stage));
  const [earlier, title] = [commandAt(grammar, observation, needed), own.title!];
  const [, command] = /^the (?:set-up )?command is (.*)/.exec(earlier) ?? [];
  return command === undefined || title.startsWith(capitalise(earlier))
    ? own
    : { ...own, title: `${title}, in a game with ${command}` };
}

/** Cases with one input are one case, which tests all that they do. */
function merged(cases: readonly Case[]): Case[] {
  const byInput = new Map<string, Case>();
  for (const each of cases) {
    const known = byInput.get(inputKey(each)) ?? each;
    byInput.set(inputKey(each), {
      ...known,
      tested: [...new Set([...known.tested!, ...each.tested!])].sort((a, b) => a - b),
    });
  }
  return [...byInput.values()];
}

function withDistinctTitles(cases: readonly Case[]): Case[] {
  const uses = new Map<string | undefined, number>();
  return cases.map((each) => {
    const use = (uses.get(each.title) ?? 0) + 1;
    uses.set(each.title, use);
    return use === 1 ? each : { ...each, title: `${each.title} (${use})` };
  });
}

/** The lines that begin a block, and of which no block ran. Undefined if the model's blocks are not known. */
export async function unreachedIn(
  { placesOf }: Program,
  blocks: readonly number[],
  runs: readonly Run[],
): Promise<Place[] | undefined> {
  const ran = new Set(runs.flatMap(({ turns = [] }) => turns.flatMap(({ features }) => [...features])));
  const places = (await placesOf?.(blocks)) ?? [];
  const keyOf = ({ source }: Place): string => `${source.file}:${source.line}`;
  const unreached = new Map(
    places.flatMap((place) => (place && /\w/.test(place.code) ? [[keyOf(place), place] as const] : [])),
  );
  if (unreached.size === 0) return undefined;
  for (const [index, place] of places.entries())
    if (place && ran.has(blocks[index]!)) unreached.delete(keyOf(place));
  return [...unreached.values()].sort(
    (a, b) => a.source.file.localeCompare(b.source.file) || a.source.line - b.source.line,
  );
}
