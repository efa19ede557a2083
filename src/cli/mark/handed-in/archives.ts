import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, gunzipSync } from 'node:zlib';
import { errorCode } from '../../../system/file-errors.ts';
import { Unmarkable } from '../unmarkable.ts';
import { type HandedFile, isClutter, type Limits, linkAt, tooLarge, tooMany } from './files.ts';

// Archives are read in memory, and their links are not followed, so nothing in one can reach a file outside it.

export const ARCHIVE_ENDING = /\.(zip|tar|tar\.gz|tgz)$/i;

export const isArchive = (name: string): boolean => ARCHIVE_ENDING.test(name);

const UNIX_MODE = { type: 0o170_000, link: 0o120_000, executable: 0o100 };

export async function filesInArchive(archive: HandedFile, limits: Limits): Promise<HandedFile[]> {
  if (archive.size > limits.bytes) throw tooLarge(limits);
  const bytes = await archive.read();
  const unreadable = (error: unknown): never => {
    if (error instanceof Unmarkable) throw error;
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(limits);
    throw new Unmarkable(`${archive.name} cannot be unpacked (${(error as Error).message}).`);
  };
  // Browsers and students rename archives, so the first bytes say what one is.
  const list = bytes.toString('latin1', 0, 4).match(/^PK[^ -~]{2}/) ? filesInZip : filesInTar;
  const files = new Map<string, HandedFile>();
  for (const file of await list(bytes, limits).catch(unreadable)) {
    const name = posix.join('/', file.name.replaceAll('\\', '/')).slice(1);
    // Of two files with one name, the later was added to replace the other.
    if (name !== '' && !isClutter(name))
      files.set(name, { ...file, name, read: () => file.read().catch(unreadable) });
  }
  return [...files.values()];
}

async function filesInZip(bytes: Buffer, limits: Limits): Promise<HandedFile[]> {
  const { fromBufferPromise, getFileNameLowLevel } = await import('yauzl');
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  if (zip.entryCount > limits.files) throw tooMany(limits);
  const files: HandedFile[] = [];
  for await (const entry of zip.eachEntry()) {
    const { fileNameRaw, generalPurposeBitFlag, extraFields, uncompressedSize: size } = entry;
    // macOS writes names in UTF-8 without saying so.
    const name = isUtf8(fileNameRaw)
      ? fileNameRaw.toString()
      : getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
    const mode = entry.externalFileAttributes >>> 16;
    if (/[/\\]$/.test(name)) continue;
    const read = async (): Promise<Buffer> => {
      if (entry.isEncrypted()) throw new Error('it needs a password');
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new Error(`${name} is damaged`);
      return content;
    };
    const isLink = (mode & UNIX_MODE.type) === UNIX_MODE.link;
    files.push(isLink ? linkAt(name) : { name, size, isExecutable: (mode & UNIX_MODE.executable) > 0, read });
  }
  return files;
}

async function filesInTar(bytes: Buffer, limits: Limits): Promise<HandedFile[]> {
  const { Parser } = await import('tar/parse');
  const isGzip = (some: Buffer): boolean => some[0] === 0x1f && some[1] === 0x8b;
  const tar = isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: limits.bytes }) : bytes;
  // The parser would unpack another layer, with no limit.
  if (isGzip(tar)) throw new Error('it is compressed twice');
  const files: HandedFile[] = [];
  await new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      brotli: false,
      zstd: false,
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        entry.on('data', (chunk) => chunks.push(chunk));
        if (entry.type.endsWith('Link')) files.push(linkAt(entry.path));
        if (!/^(Old|Contiguous)?File$/.test(entry.type)) return;
        const isExecutable = ((entry.mode ?? 0) & UNIX_MODE.executable) > 0;
        files.push({
          name: entry.path,
          size: entry.size,
          isExecutable,
          read: async () => Buffer.concat(chunks),
        });
      },
    });
    parser.on('error', reject).on('end', resolve).end(tar);
  });
  if (files.length > limits.files) throw tooMany(limits);
  return files;
}
