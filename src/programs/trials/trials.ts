import { basename, dirname, relative, resolve } from 'node:path';
import type { Place, Trial } from '../../check/run.ts';
import { codeIn } from '../compiling/c-files.ts';
import { Compiler, type Source } from '../compiling/compile.ts';
import { briefly } from '../compiling/flags.ts';
import type { CSource } from '../inside/c-source.ts';
import type { Lanes } from '../processes/lanes.ts';
import type { Scratch } from '../processes/scratch.ts';
import { placeIn } from '../running/executable.ts';
import { Runner } from '../running/runner.ts';
import { type Edit, type Expression, sitesIn } from './changes.ts';

/** The changes that the compiler refuses are left out, and it is asked again. */
const MOST_COMPILES = 3;
/** Each change is compiled as if it began on a line of its own, so that an error says which it is. */
const LINES_A_CHANGE = 100;
const CHANGES_FILE = 'caverun-change';

/** A change could turn such a call on the user's own files or processes. */
const RISKY_CALL =
  /\b(system|popen|remove|unlink|rename|rmdir|truncate|creat|open|kill|fork|exec[lv]\w*)\s*\(|\bf(re)?open\s*\((?![^;]*"rb?")/;

interface Known extends Place {
  readonly isBlunt: boolean;
  /** The lines of its function, in the same file. A constant has none. */
  readonly within: readonly [first: number, last: number] | undefined;
}

/**
 * Many small changes to a program, compiled into one. Each expression asks which change is in force, so a trial
 * costs a run and not a compile. This is known as a mutant schema.
 */
export class Trials {
  private readonly sites: ReadonlyMap<CSource, readonly Expression[]>;
  /** A change's number is its index. The first is no change. */
  private readonly known: (Known | undefined)[] = [undefined];
  private readonly numbers = new Map<Edit | string, number>();
  private readonly isRisky: boolean;
  private readonly refused = new Set<number>();
  private readonly runners = new Map<boolean, Promise<Runner | undefined>>();

  constructor(
    private readonly source: Source,
    parsed: readonly CSource[],
    private readonly flags: readonly string[],
    private readonly lanes: Lanes,
    private readonly scratch: Scratch,
  ) {
    this.isRisky = parsed.some(({ text }) => RISKY_CALL.test(text));
    this.sites = new Map(
      parsed.filter(({ file }) => /\.c$/i.test(file)).map((each) => [each, sitesIn(each)]),
    );
    for (const [file, sites] of this.sites)
      for (const site of sites) for (const change of site.changes) this.number(file, site, change);
  }

  /** @param isOfFault Whether they must run under the sanitizers, which is several times as slow. */
  async in(ran: readonly (Place | undefined)[], isOfFault: boolean): Promise<Trial[]> {
    if (this.isRisky) return [];
    if (!this.runners.has(isOfFault)) this.runners.set(isOfFault, this.build(isOfFault));
    const runner = await this.runners.get(isOfFault);
    const hasRun = ({ within, source: { file } }: Known): boolean =>
      !within ||
      ran.some(
        (place) =>
          place?.source.file === file && place.source.line >= within[0] && place.source.line <= within[1],
      );
    return this.known.flatMap((each, trial) =>
      runner && each && !this.refused.has(trial) && hasRun(each)
        ? { ...each, run: (job) => runner.runBriefly({ ...job, trial }) }
        : [],
    );
  }

  private number(file: CSource, { node }: Expression, change: Edit): void {
    const { shared, offset, isBlunt = false } = change;
    if (this.numbers.has(shared ?? change)) return;
    let routine = node;
    while (routine.name !== 'FunctionDefinition') routine = routine.parent!;
    const within = shared ? undefined : ([file.lineAt(routine.from), file.lineAt(routine.to)] as const);
    this.numbers.set(shared ?? change, this.known.length);
    this.known.push({
      ...placeIn(file.text, { file: file.file, line: file.lineAt(offset) }),
      isBlunt,
      within,
    });
  }

  private async build(isSanitized: boolean): Promise<Runner | undefined> {
    const { source, scratch, lanes } = this;
    const paths = source.files.map((file) => resolve(source.folder, file));
    const includeFolders = [
      ...paths.map((path) => relative(source.folder, dirname(path))),
      ...(source.includeFolders ?? []),
    ];
    for (let compiles = 0; compiles < MOST_COMPILES; compiles++) {
      const folder = `trials-${+isSanitized}-${compiles}`;
      const copies = paths.map((path, index) => {
        const name = source.locate({ file: path, line: 1 })?.source.file;
        const parsed = [...this.sites.keys()].find(({ file }) => file === name);
        return scratch.file(
          `${folder}/${index}/${basename(path)}`,
          parsed ? this.schemaOf(parsed) : codeIn(path),
        );
      });
      const compiler = new Compiler({ ...source, files: copies as [string], includeFolders }, scratch, lanes);
      const { executable, output } = await compiler.build([...briefly(this.flags, isSanitized), '-g0']);
      if (executable) return new Runner(executable, lanes);
      const errors = [...output.matchAll(new RegExp(`^${CHANGES_FILE}:(\\d+):.*error`, 'gm'))];
      if (errors.length === 0) break;
      for (const [, line] of errors) this.refused.add(Math.floor(Number(line) / LINES_A_CHANGE));
    }
    return undefined;
  }

  private schemaOf(file: CSource): string {
    let [text, done] = ['extern unsigned caverun_trial;\n', +file.text.startsWith('\uFEFF')];
    for (const { node, use, changes } of this.sites.get(file)!) {
      const as = { test: '!!', effect: '(void)', value: '' }[use];
      const own = changes
        .map((change) => ({ ...change, trial: this.numbers.get(change.shared ?? change)! }))
        .filter(({ trial }) => !this.refused.has(trial));
      const choices = own.map(
        ({ trial, text: changed }) =>
          `\n#line ${trial * LINES_A_CHANGE} "${CHANGES_FILE}"\ncaverun_trial == ${trial} ? ${as}(${changed}) :`,
      );
      // One test with no branch in it keeps the program quick where nothing is changed.
      const isChanged = own.map(({ trial }) => `(caverun_trial == ${trial})`).join('|') || '0';
      const original = `\n#line 1 "original"\n${as}(${file.textOf(node)})`;
      text += `${file.text.slice(done, node.from)}(${isChanged} ? (${choices.join('')}${original}) : ${original})`;
      done = node.to;
    }
    return text + file.text.slice(done);
  }
}
