import { detach } from './tokens.js';

/** Remembers a pure function of ASCII text. Two generations take turns, so that strings in steady use are kept. */
export class BoundedCache<Value extends object> {
  private recent = new Map<string, Value>();
  private older = new Map<string, Value>();

  constructor(
    private readonly generationSize: number,
    private readonly compute: (text: string) => Value,
  ) {}

  get(text: string): Value {
    let value = this.recent.get(text);
    if (value === undefined) {
      const key = detach(text);
      value = this.older.get(key) ?? this.compute(key);
      if (this.recent.size >= this.generationSize) [this.older, this.recent] = [this.recent, new Map()];
      this.recent.set(key, value);
    }
    return value;
  }
}
