import { readdirSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError } from '../../../core/input-error.ts';
import { attempt } from '../../../system/file-errors.ts';
import { isOwnPage } from '../report/layout.ts';
import { Unmarkable } from '../unmarkable.ts';
import { ARCHIVE_ENDING, filesInArchive, isArchive } from './archives.ts';
import { byName, fileAt, filesUnder, type HandedFile, isClutter, nameFrom, pathIn } from './files.ts';

/** What one student handed in. */
export interface Entry {
  readonly name: string;
  readonly files: () => HandedFile[];
}

export interface ClassList {
  /** In order of name. */
  readonly entries: readonly Entry[];
  /** What is at the top, and is no one's work. */
  readonly passedOver: readonly string[];
}

/** A file or folder at the top of a class. */
interface Item extends Entry {
  readonly isFolder: boolean;
}

const CLASS_LIMITS = { files: 200_000, bytes: 2 ** 30 };

const PAPERWORK =
  /\.(md|html?|csv|tsv|xlsx?|ods|jsonl?)$|^(readme|grades|gradebook|marks|notes)(\.(txt|pdf|docx?))?$/i;
const MOODLE_TEXT = /_onlinetext(_|$)/;

/** Exports with no folders begin each file's name with the student's. */
const FLAT_NAMES = [
  /^(?<student>.+_\d+_assignsubmission_file)_(?<file>.+)$/,
  // Canvas: the student's name and number, and then the attachment's.
  /^(?<student>[^_]+(?:_late)?_\d{3,})_\d{4,}_(?<file>.+)$/i,
];

/**
 * The submissions in a folder or an archive, or the one that is some other file.
 * @param outputs This run's own files and folders.
 * @param sourceName The name that the assignment gives a program's file.
 */
export async function readClass(
  path: string,
  outputs: readonly string[],
  sourceName: string,
): Promise<ClassList> {
  const isFolder = attempt('read', path, () => statSync(path)).isDirectory();
  const alone = itemAt(Buffer.from(path), basename(path));
  if (!isFolder && !isArchive(path)) return { entries: entriesOf([alone]), passedOver: [] };

  const items = isFolder ? itemsInFolder(path, outputs) : await itemsInArchive(path, alone, sourceName);
  const passedOver: Item[] = [];
  for (const item of items) if (await isNoStudent(item)) passedOver.push(item);
  const entries = entriesOf(items.filter((item) => !passedOver.includes(item)));
  if (entries.length === 0) throw new InputError('there are no submissions in it', undefined, path);
  return { entries, passedOver: passedOver.map(({ name }) => name).sort() };
}

function itemsInFolder(folder: string, outputs: readonly string[]): Item[] {
  const isOutput = (name: string): boolean => outputs.some((each) => resolve(each) === resolve(folder, name));
  return attempt('read', folder, () => readdirSync(folder, 'buffer'))
    .filter((name) => !isClutter(nameFrom(name)) && !isOutput(nameFrom(name)))
    .map((name) => itemAt(pathIn(Buffer.from(folder), name), nameFrom(name)));
}

function itemAt(path: Buffer, name: string): Item {
  try {
    if (statSync(path).isDirectory()) return { name, isFolder: true, files: () => filesUnder(path) };
  } catch {
    // The same error comes again when its files are asked for, and is then its reason.
  }
  return { name, isFolder: false, files: () => (statSync(path).isFile() ? [fileAt(path, name)] : []) };
}

async function itemsInArchive(path: string, archive: Item, sourceName: string): Promise<Item[]> {
  const [file] = archive.files();
  if (!file) return [];
  const files = await filesInArchive(file, CLASS_LIMITS).catch((error: unknown) => {
    throw error instanceof Unmarkable ? new InputError(error.message, undefined, path) : error;
  });
  let [holder, items] = [archive, itemsAmong(files)];
  // A folder that was packed whole is the only thing at the top.
  while (items.length === 1 && items[0]!.isFolder)
    [holder, items] = [items[0]!, itemsAmong(items[0]!.files())];
  const isOneStudent = items.some(({ name }) => name.toLowerCase() === sourceName.toLowerCase());
  return isOneStudent ? [holder] : items;
}

function itemsAmong(files: readonly HandedFile[]): Item[] {
  const folders = new Map<string, HandedFile[]>();
  const items: Item[] = [];
  for (const file of files) {
    const [name = '', ...rest] = file.name.split('/');
    if (rest.length === 0) items.push({ name, isFolder: false, files: () => [file] });
    else if (!folders.has(name)) {
      folders.set(name, []);
      items.push({ name, isFolder: true, files: () => folders.get(name)! });
    }
    if (rest.length > 0) folders.get(name)!.push({ ...file, name: rest.join('/') });
  }
  return items;
}

async function isNoStudent({ name, isFolder, files }: Item): Promise<boolean> {
  if (MOODLE_TEXT.test(name)) return true;
  if (!isFolder) return PAPERWORK.test(name) && !splitFlatName(name);
  try {
    const pages = files();
    const isReport = pages.length > 0 && pages.every((page) => page.name.endsWith('.html'));
    return isReport && isOwnPage((await pages[0]!.read()).toString());
  } catch {
    return false;
  }
}

function splitFlatName(name: string): { student: string; file: string } | undefined {
  const { student, file } = FLAT_NAMES.map((each) => each.exec(name)?.groups).find(Boolean) ?? {};
  return student && file ? { student: student.replace(/_late(?=_\d+$)/i, ''), file } : undefined;
}

/** A file's ending is no part of a student's name, unless it tells two submissions apart. */
function entriesOf(items: readonly Item[]): Entry[] {
  const taken = new Set(items.map(({ name }) => name));
  const parts = new Map<string, Entry['files'][]>();
  for (const { name, isFolder, files } of items.toSorted(byName)) {
    const flat = isFolder ? undefined : splitFlatName(name);
    const stem = isFolder ? name : name.replace(name.match(ARCHIVE_ENDING) ? ARCHIVE_ENDING : /\.c$/i, '');
    const student = flat?.student ?? (taken.has(stem) ? name : stem);
    const own = flat ? () => files().map((file) => ({ ...file, name: flat.file })) : files;
    taken.add(student);
    parts.set(student, [...(parts.get(student) ?? []), own]);
  }
  return [...parts].map(([name, each]) => ({ name, files: () => each.flatMap((own) => own()) })).sort(byName);
}
