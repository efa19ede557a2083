import { Form, isPlainInteger, readersOf, type Use, wordsOf } from './form.ts';
import { EXITED, type Observation } from './observation.ts';

const encoder = new TextEncoder();

/**
 * What the examples show that a program may be given. At a menu, any of its forms may come next. Any other place asks
 * a question, whose answer may hang on earlier ones in ways that the model never checks, as a path must reach its goal.
 * So the lines of an answer stay together as an example has them, and only their numbers change.
 */
export class Grammar {
  readonly start: string;
  private readonly byPlace = new Map<string, Form[]>();
  /** The places at which an example's input ends. */
  private readonly endings = new Set([EXITED]);
  private readonly menus = new Set<string>();
  private readonly ids = new Map<Form, number>();
  /** The forms of each answer's lines, and the place that it led to. */
  private readonly answers = new Set<string>();

  constructor(readonly examples: readonly Observation[]) {
    this.start = examples[0]?.places[0] ?? EXITED;
    const uses = new Map<string, Use[]>();
    for (const example of examples) {
      for (const [line, place] of example.places.slice(0, -1).entries()) {
        if (!uses.get(place)?.push({ example, line })) uses.set(place, [{ example, line }]);
      }
      this.endings.add(example.places.at(-1)!);
    }
    for (const [place, own] of uses) {
      const forms = formsOf(place, own);
      this.byPlace.set(place, forms);
      for (const form of forms) this.ids.set(form, this.ids.size);
      if (this.endings.has(place) || offersAChoice(forms)) this.menus.add(place);
    }
    for (const example of examples) for (const { key } of this.answersIn(example)) this.answers.add(key);
  }

  get forms(): Form[] {
    return [...this.ids.keys()];
  }

  formsAt(place: string): readonly Form[] {
    return this.byPlace.get(place) ?? [];
  }

  isMenu(place: string): boolean {
    return this.menus.has(place);
  }

  mayEndAt(place: string): boolean {
    return this.endings.has(place);
  }

  formOf(observation: Observation, line: number): Form | undefined {
    const [words, readers] = [wordsOf(observation.lines[line]!), readersOf({ example: observation, line })];
    return this.formsAt(observation.places[line]!).find(
      (form) => form.readers === readers && form.allows(words),
    );
  }

  /** The first line that is not fair, or the number of lines read if only the ending is not. */
  firstUnfair(observation: Observation): number | undefined {
    const { read, places } = observation;
    let line = 0;
    while (line < read && this.formOf(observation, line)) line++;
    const answer = this.answersIn(observation).find(({ key }) => !this.answers.has(key));
    const first = Math.min(line, answer?.line ?? read);
    return first < read || !this.mayEndAt(places[read]!) ? first : undefined;
  }

  /**
   * For each line, and after the last: the places at which the model may stand, as far as can be told without running
   * it. A list is empty after a line that is surely unfair.
   */
  placesAlong(lines: readonly string[]): string[][] {
    const places = [[this.start]];
    for (const line of lines) {
      const words = wordsOf(line);
      const forms = places
        .at(-1)!
        .flatMap((place) => this.formsAt(place).filter((form) => form.allows(words)));
      places.push([
        ...new Set(forms.flatMap(({ next, place }) => (this.isMenu(place) ? [...next, place] : [...next]))),
      ]);
    }
    return places;
  }

  private answersIn(observation: Observation): { line: number; key: string }[] {
    const { places, read } = observation;
    const answers: { line: number; key: string }[] = [];
    for (let line = 0, end = 1; line < read; line = end++) {
      if (this.isMenu(places[line]!)) continue;
      while (end < read && places[end] === places[line]) end++;
      const forms = places
        .slice(line, end)
        .map((_, index) => this.ids.get(this.formOf(observation, line + index)!));
      answers.push({ line, key: `${forms.join()} ${places[end]}` });
    }
    return answers;
  }
}

function formsOf(place: string, uses: readonly Use[]): Form[] {
  const lines = uses.map((use) => ({
    use,
    words: wordsOf(use.example.lines[use.line]!),
    readers: readersOf(use),
  }));
  const startsWithNumber = ({ words }: { words: string[] }): boolean =>
    words.length > 1 && words[0]!.trim() === '';
  // Where what follows a number depends on it, that number is a command or a count.
  const hasKeywords =
    new Set(lines.filter(startsWithNumber).map(({ words, readers }) => `${words.length} ${readers}`)).size >
    1;
  const forms = new Map<string, Form>();
  for (const line of lines) {
    const { use, words, readers } = line;
    const isKeyword = (index: number): boolean => index === 1 && hasKeywords && startsWithNumber(line);
    const variable = [...words.keys()].filter(
      (index) =>
        index % 2 === 1 &&
        isPlainInteger(words[index]!) &&
        !isKeyword(index) &&
        isReadWhole(use, words, index),
    );
    const key = JSON.stringify([
      readers,
      words.map((word, index) => (variable.includes(index) ? null : word)),
    ]);
    if (!forms.has(key)) forms.set(key, new Form(place, words, readers, variable));
    forms.get(key)!.add(use);
  }
  return [...forms.values()];
}

/** Digits that are read one at a time are no number. */
function isReadWhole({ example, line }: Use, words: readonly string[], index: number): boolean {
  const start = encoder.encode(words.slice(0, index).join('')).length;
  return !example
    .sitesAt(line)
    .subarray(start + 1, start + words[index]!.length)
    .some(Boolean);
}

/** Whether a place is asked again and again, for commands that take numbers. */
function offersAChoice(forms: readonly Form[]): boolean {
  const commands = new Set(forms.flatMap(({ command }) => command ?? []));
  return (
    commands.size > 1 &&
    forms.some(({ next, place, command, ranges }) => next.has(place) && command && ranges.size > 0)
  );
}
