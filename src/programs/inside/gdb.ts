import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { InputError } from '../../core/input-error.ts';
import { onStop } from '../../system/stopping.ts';

// gdb's machine interface: https://sourceware.org/gdb/current/onlinedocs/gdb.html/GDB_002fMI-Output-Syntax.html

/** The results of a command. A list of results with one name is a list of their values. */
export type Results = { readonly [name: string]: string | Results | readonly Results[] | undefined };

/** gdb refused a command, as it does for memory that cannot be read. */
export class Refusal extends InputError {}

const SETTINGS = [
  'auto-load off',
  'auto-solib-add off',
  'width 0',
  'print elements unlimited',
  'print repeats unlimited',
  'print max-depth unlimited',
  'print symbol off',
  'max-value-size 1048576',
];

/** Only a gdb that has itself hung takes this long. */
const LONGEST_WAIT_MILLISECONDS = 60_000;

export class Gdb {
  isClosed = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string>;
  private readonly forget = onStop(() => this.close());

  constructor(path: string, program: string, env: NodeJS.ProcessEnv) {
    const settings = SETTINGS.flatMap((setting) => ['-iex', `set ${setting}`]);
    // It starts the program through a shell, and would fetch symbols from any server that this names.
    const own = { ...env, SHELL: '/bin/sh', DEBUGINFOD_URLS: '', LC_ALL: 'C' };
    this.child = spawn(path, ['-nx', '-q', '--interpreter=mi', ...settings, program], { env: own });
    this.child.on('error', () => {}).stdin.on('error', () => {});
    this.child.stderr.resume();
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Throws a `Refusal` if gdb reports an error. Each argument that is no option is quoted. */
  async ask(command: string, ...texts: string[]): Promise<Results> {
    this.child.stdin.write(`${[command, ...texts.map((text) => JSON.stringify(text))].join(' ')}\n`);
    const line = await this.nextLine('^');
    if (line.startsWith('^error')) throw new Refusal(resultsOf(line)['msg'] as string);
    return resultsOf(line);
  }

  /** Lets the program run, and says why it stopped. A loop that is too empty to count its work is interrupted. */
  async run(command: '-exec-run' | '-exec-continue', milliseconds: number): Promise<Results> {
    await this.ask(command);
    const timer = setTimeout(() => this.child.kill('SIGINT'), milliseconds);
    return resultsOf(await this.nextLine('*stopped').finally(() => clearTimeout(timer)));
  }

  async evaluate(expression: string, frame = 0): Promise<string> {
    return (await this.ask(`-data-evaluate-expression --thread 1 --frame ${frame}`, expression))[
      'value'
    ] as string;
  }

  /** The program dies with the debugger that traces it. */
  close(): void {
    this.isClosed = true;
    this.forget();
    this.child.kill('SIGKILL');
  }

  private async nextLine(start: string): Promise<string> {
    const timer = setTimeout(() => this.close(), LONGEST_WAIT_MILLISECONDS);
    let next = await this.lines.next();
    while (!next.done && !next.value.startsWith(start)) next = await this.lines.next();
    clearTimeout(timer);
    if (!next.done) return next.value;
    this.close();
    throw new InputError('gdb stopped before it had answered');
  }
}

/** Its syntax is so near to JSON's that only the names and the strings need rewriting. */
function resultsOf(line: string): Results {
  const brackets = ['{'];
  const json = line
    .replace(/^[^,]*,?/, '')
    .replace(/"((?:[^"\\]|\\.)*)"|([\w-]+)=|[[\]{}]/g, (token, text?: string, name?: string) => {
      if (text !== undefined) return JSON.stringify(unescaped(text));
      if (name !== undefined) return brackets.at(-1) === '[' ? '' : `"${name}":`;
      if ('[{'.includes(token)) brackets.push(token);
      else brackets.pop();
      return token;
    });
  return JSON.parse(`{${json}}`) as Results;
}

const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** The inside of a C string, with a character for each byte. */
export function unescaped(text: string): string {
  return text.replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
    /^[0-7]/.test(code) ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

export function unlessRefused<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  return answer.catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
}
