import memoizeOne from 'memoize-one';
import type { Build, Compiler, Source } from '../compiling/compile.ts';
import { briefly } from '../compiling/flags.ts';
import type { Lanes } from '../processes/lanes.ts';
import type { Scratch } from '../processes/scratch.ts';
import type { Executable } from '../running/executable.ts';
import { Runner } from '../running/runner.ts';
import { Trials } from '../trials/trials.ts';
import { type CSource, sourcesOf } from './c-source.ts';
import { ProgramInspector } from './inspector.ts';
import { Listing } from './listing.ts';

/** All that needs a program's source to be parsed. That takes a while, and a correct program never needs it. */
export class Insight {
  private readonly sources: readonly CSource[];
  private readonly inspectors: ProgramInspector[] = [];

  constructor(
    private readonly source: Source,
    private readonly build: Required<Build>,
    private readonly compiler: Compiler,
    private readonly lanes: Lanes,
    private readonly scratch: Scratch,
  ) {
    this.sources = sourcesOf(source);
  }

  readonly trials = memoizeOne(
    () => new Trials(this.source, this.sources, this.build.flags, this.lanes, this.scratch),
  );

  readonly inspector = memoizeOne(() => this.inspect(this.build.executable));

  /** It has no sanitizers, so it plays a long game several times as fast, but sees no fault. */
  readonly quickInspector = memoizeOne(async () => {
    const { executable } = await this.compiler.build(briefly(this.build.flags, false));
    return executable ? this.inspect(executable) : this.inspector();
  });

  close(): void {
    for (const inspector of this.inspectors) inspector.close();
  }

  private async inspect(executable: Executable): Promise<ProgramInspector> {
    const { lanes, sources } = this;
    const inspector = new ProgramInspector(
      new Runner(executable, lanes),
      executable,
      sources,
      await Listing.of(executable, lanes),
    );
    this.inspectors.push(inspector);
    return inspector;
  }
}
