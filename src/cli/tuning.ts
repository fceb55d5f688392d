import { setFlagsFromString } from 'node:v8';

/** Suits V8 to a long run. It holds for the whole process, so the library leaves it to its host. */
export function tuneV8(): void {
  // On a large machine V8 lets a heap grow to four times what is alive before it collects.
  setFlagsFromString('--heap-growing-percent=70');
  // Threads that help with small collections waste most of their time, and take it from the workers.
  setFlagsFromString('--no-parallel-scavenge');
  // A batch's objects live just long enough for V8 to take them for lasting ones, which are costly to free.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // Compiling hundreds of hot functions, each with all that it calls, keeps the first seconds slow.
  setFlagsFromString('--max-inlined-bytecode-size=120');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=400');
}
