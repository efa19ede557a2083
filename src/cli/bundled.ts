// The build puts these beside the command, each in a file that is loaded only when it is needed.

export async function debuggerPage(): Promise<string> {
  return (await import('../../dist/site/index.html?raw')).default;
}

export async function bundledRecordings(): Promise<string[]> {
  return (await import('./bundled-recordings.ts')).TEXTS;
}
