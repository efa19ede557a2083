import fc from 'fast-check';

// The same cases every time, so that a failure is never a matter of luck. SEED tries others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1511), numRuns: Number(process.env.RUNS ?? 100) });
