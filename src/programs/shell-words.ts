/** Words as they must be typed at this system's shell. */
export function forShell(words: readonly string[]): string {
  return words.map(process.platform === 'win32' ? forWindows : forPosix).join(' ');
}

export function forPosix(word: string): string {
  return /^[\w./:=@,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function forWindows(word: string): string {
  return /^[\w./\\:=,-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
}
