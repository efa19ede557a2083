import { readFolder } from './folder.ts';
import { openFromSource } from './from-source.ts';
import { openFromSuite } from './from-suite.ts';
import type { OpenAssignment } from './opened.ts';

export async function openAssignment(path: string): Promise<OpenAssignment> {
  const folder = readFolder(path);
  return folder.source === undefined ? openFromSuite(folder) : openFromSource(folder, folder.source);
}
