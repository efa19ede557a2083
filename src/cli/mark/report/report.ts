import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Mistake } from '../../../check/mistakes/mistake.ts';
import { InputError } from '../../../core/input-error.ts';
import type { GameReference } from '../../../references/game-reference.ts';
import { checkOwnFile, replaceOwnFile } from '../../files/write-files.ts';
import { mistakePage } from '../../mistakes/evidence.ts';
import type { Gradebook, SubmissionResult } from '../gradebook.ts';
import { classPage, COMMONEST } from './class-page.ts';
import { isOwnPage, signed } from './layout.ts';
import { StudentPages } from './student-page.ts';

const [STUDENTS, MISTAKES] = ['submissions', 'mistakes'];

const studentFile = (name: string): string => `${STUDENTS}/${shortened(name)}.html`;
const mistakeFile = (rank: number): string => `${MISTAKES}/${rank + 1}.html`;

/** The folder that `--html` names. */
export class Report {
  readonly index: string;
  private readonly students: StudentPages;
  /** For each mistake, the first by name of those who made it. */
  private readonly examples = new Map<string, { name: string; mistake: Mistake }>();
  private readonly written = new Set<string>();

  constructor(
    private readonly folder: string,
    private readonly classPath: string,
    private readonly reference: GameReference,
  ) {
    const isClass = (room: string): boolean =>
      existsSync(join(folder, room)) && realpathSync(join(folder, room)) === realpathSync(classPath);
    if (['', STUDENTS, MISTAKES].some(isClass))
      throw new InputError(
        `a report in ${folder} would put its pages among the submissions in ${classPath}. Give it a folder of its own, as in --html report`,
      );
    this.index = join(folder, 'index.html');
    this.students = new StudentPages(reference);
    checkOwnFile(this.index, isOwnPage);
  }

  async add(result: SubmissionResult): Promise<void> {
    const { name, mistakes } = result;
    for (const mistake of mistakes) {
      const known = this.examples.get(mistake.id);
      if (!known || name < known.name) this.examples.set(mistake.id, { name, mistake });
    }
    await this.write(studentFile(name), await this.students.of(result));
  }

  async finish(book: Gradebook, doubts: string | undefined): Promise<void> {
    for (const [rank, { mistake }] of book.sharedMistakes().slice(0, COMMONEST).entries())
      await this.write(
        mistakeFile(rank),
        signed(await mistakePage(this.reference, this.examples.get(mistake.id)!.mistake)),
      );
    const links = {
      student: (name: string) => studentFile(name).split('/').map(encodeURIComponent).join('/'),
      mistake: mistakeFile,
    };
    await this.write(
      'index.html',
      classPage(book, basename(resolve(this.classPath)), this.reference.game.name, links, doubts),
    );
    this.removeStalePages();
  }

  private async write(file: string, text: string): Promise<void> {
    this.written.add(file);
    await replaceOwnFile(join(this.folder, file), text, isOwnPage);
  }

  /** The page of someone who has left the class must not be handed back as this run's. */
  private removeStalePages(): void {
    for (const room of [STUDENTS, MISTAKES].filter((each) => existsSync(join(this.folder, each)))) {
      for (const entry of readdirSync(join(this.folder, room), { withFileTypes: true })) {
        const path = join(this.folder, room, entry.name);
        const isStale = entry.isFile() && !this.written.has(`${room}/${entry.name}`);
        if (isStale && isOwnPage(readFileSync(path, 'utf8'))) rmSync(path);
      }
    }
  }
}

/** A file's name has at most 255 bytes, its ending included. */
function shortened(name: string): string {
  return Buffer.byteLength(name) <= 250 ? name : createHash('sha256').update(name).digest('hex');
}
