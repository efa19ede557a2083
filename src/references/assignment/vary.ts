import type { Case, Draft } from '../../check/case.ts';
import type { Random } from '../../core/random.ts';
import type { Coverage } from './coverage.ts';
import { type Form, type Range, type Use, wordsOf } from './form.ts';
import type { Grammar } from './grammar.ts';
import { EXITED, type Observation } from './observation.ts';

const LINES_TO_ADD = [1, 1, 2, 3, 5, 8];
const EDITS = [0, 0, 1, 1, 1, 2, 3];
/** A walk that has not come to a place where input may end is given up after this many more lines. */
const MOST_LINES_TO_FINISH = 12;
const PERCENT = {
  ofTheStage: 40,
  queried: 50,
  repeated: 15,
  asInAnExample: 15,
  nearAnother: 45,
  atAnEdge: 20,
};

/** Makes drafts from an assignment's examples and from earlier cases. Most are fair, and the model says which. */
export class Mutator {
  /** By example and line. */
  private readonly lineStages: ReadonlyMap<Observation, readonly number[]>;
  /** Those of a form's uses, in order. */
  private readonly formStages: ReadonlyMap<Form, readonly number[]>;

  constructor(
    private readonly grammar: Grammar,
    private readonly queries: readonly Form[],
    coverage: Coverage,
  ) {
    this.lineStages = new Map(grammar.examples.map((each) => [each, coverage.stagesOf(each).slice(1)]));
    this.formStages = new Map(
      grammar.forms.map((form) => [
        form,
        [...new Set(form.uses.map((use) => this.stageOf(use)))].sort((a, b) => a - b),
      ]),
    );
  }

  vary(parent: Case | undefined, stage: number, random: Random): Draft {
    const lines = [...(parent?.lines ?? this.anExample(stage, random))];
    // An answer may hang on others, so two changes to them could make a new one that only seems to be fair.
    let mayChangeAnswer = true;
    for (let edits = random.pick(EDITS); edits > 0 && lines.length > 0; edits--) {
      const at = random.between(0, lines.length - 1);
      const form = this.formAt(lines, at, random);
      if (form && this.grammar.isMenu(form.place)) this.editCommand(lines, at, form, stage, random);
      else if (form && mayChangeAnswer) {
        this.editAnswer(lines, at, form, stage, random);
        mayChangeAnswer = false;
      }
    }

    let place = random.pick(orExited(this.grammar.placesAlong(lines).at(-1)!));
    for (let left = random.pick(LINES_TO_ADD); left > -MOST_LINES_TO_FINISH && place !== EXITED; left--) {
      if (left <= 0 && this.endingAt(place, stage)) break;
      place = this.goOn(lines, place, stage, random);
    }
    const queries = this.queries.filter(
      (form) => form.place === place && this.formStages.get(form)![0]! <= stage,
    );
    if (random.chance(PERCENT.queried)) lines.push(...queries.map((form) => form.spell([])));
    return { lines: [...lines, ...(this.endingAt(place, stage) ?? [])] };
  }

  /** The lines that end a case at a place: none where input may end, or else a command that always quits. */
  endingAt(place: string, stage: number): string[] | undefined {
    if (this.grammar.mayEndAt(place)) return [];
    const quit = this.grammar
      .formsAt(place)
      .find((form) => form.alwaysExits && form.ranges.size === 0 && this.formStages.get(form)![0]! <= stage);
    return quit && this.grammar.isMenu(place) ? [quit.spell([])] : undefined;
  }

  /** The same case with each shorter answer in place of one of its own. */
  *simpler({ lines }: Case): Generator<Draft> {
    const places = this.grammar.placesAlong(lines);
    for (const [at, [place]] of places.slice(0, -1).entries()) {
      if (place === undefined || this.grammar.isMenu(place)) continue;
      const end = this.endOfAnswers(lines, at);
      const others = new Set(this.usesAt(place).map((use) => this.answersFrom(use).lines.join('\n')));
      for (const other of others)
        if (other.length < lines.slice(at, end).join('\n').length)
          yield { lines: lines.toSpliced(at, end - at, ...other.split('\n')) };
    }
  }

  private stageOf({ example, line }: Use): number {
    return this.lineStages.get(example)![line]!;
  }

  private anExample(stage: number, random: Random): readonly string[] {
    const example = random.pick(this.grammar.examples);
    const { lines, read } = example;
    let length = 0;
    while (length < read && this.stageOf({ example, line: length }) <= stage) length++;
    return lines.slice(0, random.chance(50) ? length : random.between(0, length));
  }

  private formAt(lines: readonly string[], at: number, random: Random): Form | undefined {
    const words = wordsOf(lines[at]!);
    const places = this.grammar.placesAlong(lines.slice(0, at)).at(-1)!;
    const forms = places.flatMap((place) => this.grammar.formsAt(place).filter((form) => form.allows(words)));
    return forms.length > 0 ? random.pick(forms) : undefined;
  }

  private editCommand(lines: string[], at: number, form: Form, stage: number, random: Random): void {
    const choice = random.between(0, 9);
    const staying = this.grammar.formsAt(form.place).filter(({ next }) => next.has(form.place));
    const other = this.aForm(staying, stage, random);
    if (choice < 4 && form.ranges.size > 0) lines[at] = withOneChanged(form, lines[at]!, random);
    else if (choice === 4) lines.splice(at, 1);
    else if (choice === 5) lines.splice(at, 0, lines[at]!);
    else if (other) lines.splice(at, 0, aLine(other, lines, random));
  }

  private editAnswer(lines: string[], at: number, form: Form, stage: number, random: Random): void {
    const uses = this.usesAt(form.place).filter((use) => this.stageOf(use) <= stage);
    if (form.ranges.size > 0 && random.chance(60))
      lines[at] = withOneChanged(form, lines[at]!, random, lines);
    else if (uses.length > 0)
      lines.splice(at, this.endOfAnswers(lines, at) - at, ...this.answersFrom(random.pick(uses)).lines);
  }

  /** Adds a command, or the rest of some answers, and gives the place that is likely to follow. */
  private goOn(lines: string[], place: string, stage: number, random: Random): string {
    if (this.grammar.isMenu(place)) {
      const words = wordsOf(lines.at(-1) ?? '');
      const last = this.grammar.formsAt(place).find((each) => each.allows(words));
      const form =
        last && random.chance(PERCENT.repeated)
          ? last
          : this.aForm(this.grammar.formsAt(place), stage, random);
      if (!form) return EXITED;
      lines.push(form === last && random.chance(50) ? lines.at(-1)! : aLine(form, lines, random));
      const { example, line } = random.pick(form.uses);
      const next = example.places[line + 1]!;
      return next === EXITED && form.next.has(place) ? place : next;
    }
    const uses = this.grammar.formsAt(place).flatMap((form) => form.uses);
    const alike = uses.filter(
      ({ example, line }) => line === lines.length && lines.every((each, at) => each === example.lines[at]),
    );
    const likely =
      alike.length > 0 ? alike : uses.filter(({ example, line }) => example.lines[line - 1] === lines.at(-1));
    if (uses.length === 0) return EXITED;
    const answers = this.answersFrom(random.pick(likely.length > 0 ? likely : uses));
    lines.push(...answers.lines);
    return answers.next;
  }

  private aForm(forms: readonly Form[], stage: number, random: Random): Form | undefined {
    const allowed = forms.filter((form) => this.formStages.get(form)![0]! <= stage);
    const own = allowed.filter((form) => this.formStages.get(form)!.includes(stage));
    const choices = own.length > 0 && random.chance(PERCENT.ofTheStage) ? own : allowed;
    if (choices.length === 0) return undefined;
    // A form that always ends the game would cut most of them short.
    const form = random.pick(choices);
    return form.alwaysExits ? random.pick(choices) : form;
  }

  /** The examples' lines that begin an answer at a place. */
  private usesAt(place: string): Use[] {
    return this.grammar
      .formsAt(place)
      .flatMap(({ uses }) => uses.filter(({ example, line }) => example.places[line - 1] !== place));
  }

  /** An example's lines from one of them to the next menu. */
  private answersFrom({ example, line }: Use): { lines: readonly string[]; next: string } {
    const end = example.places.findIndex(
      (place, at) => at === example.read || (at > line && this.grammar.isMenu(place)),
    );
    return { lines: example.lines.slice(line, end), next: example.places[end]! };
  }

  /** The first line after one that is a command, or else the number of lines. */
  private endOfAnswers(lines: readonly string[], from: number): number {
    const places = this.grammar.placesAlong(lines);
    const isCommand = (line: string, at: number): boolean =>
      places[at]!.some(
        (place) =>
          this.grammar.isMenu(place) &&
          this.grammar.formsAt(place).some((form) => form.allows(wordsOf(line))),
      );
    const end = lines.findIndex((line, at) => at > from && isCommand(line, at));
    return end < 0 ? lines.length : end;
  }
}

const orExited = (places: readonly string[]): readonly string[] => {
  const others = places.filter((place) => place !== EXITED);
  return others.length > 0 ? others : [EXITED];
};

const within = ({ least, most }: Range, value: number): number => Math.max(least, Math.min(value, most));

function aLine(form: Form, lines: readonly string[], random: Random): string {
  const { example, line } = random.pick(form.uses);
  const usual = form.numbersIn(example.lines[line]!);
  if (random.chance(PERCENT.asInAnExample)) return form.spell(usual);
  const near = random.chance(PERCENT.nearAnother) ? nearAnother(lines, random) : [];
  return form.spell(
    [...form.ranges.values()].map((range, index) =>
      usual.length > 1 && near[index] !== undefined ? within(range, near[index]) : aNumber(range, random),
    ),
  );
}

/** Things meet only if they are put near each other, so this is close to two numbers that an earlier line has. */
function nearAnother(lines: readonly string[], random: Random): number[] {
  const pairs = lines
    .map((line) => line.match(/-?\d+/g)?.map(Number) ?? [])
    .filter(({ length }) => length > 1);
  if (pairs.length === 0) return [];
  const numbers = random.pick(pairs);
  const first = random.chance(50) ? numbers.length - 2 : random.between(0, numbers.length - 2);
  return numbers
    .slice(first, first + 2)
    .map((number) => number + random.pick([-2, -1, -1, 0, 0, 0, 0, 1, 1, 2]));
}

function aNumber({ least, most }: Range, random: Random): number {
  if (!random.chance(PERCENT.atAnEdge)) return random.between(least, most);
  return within({ least, most }, random.pick([least, least + 1, least + 2, most - 2, most - 1, most]));
}

function withOneChanged(form: Form, line: string, random: Random, lines: readonly string[] = []): string {
  const [numbers, ranges] = [form.numbersIn(line), [...form.ranges.values()]];
  const index = random.between(0, numbers.length - 1);
  const [range, near] = [ranges[index]!, nearAnother(lines, random)];
  const step = random.pick([1, 1, 2, random.between(1, 15)]) * random.pick([-1, 1]);
  const changed = random.pick([
    numbers[index]! + step,
    numbers[index]! + step,
    aNumber(range, random),
    near.length > 0 ? random.pick(near) : aNumber(range, random),
  ]);
  return form.spell(numbers.with(index, within(range, changed)));
}
