// The least that any checker must do: `spawn-each.js INPUTS PROGRAM [ARG...]` runs it on each input, on all cores.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

const [file, command, ...args] = process.argv.slice(2);
const inputs = JSON.parse(readFileSync(file, 'utf8')).values();

async function work() {
  for (const input of inputs) {
    const child = spawn(command, args);
    child.stdout.resume();
    child.stdin.end(input);
    await once(child, 'close');
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
