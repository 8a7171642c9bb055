import type { Whereabouts } from "@/lib/model/source";

/** Where each run first appeared in this source, by run key, in eight bytes a run. */
export class SeenRuns {
  count = 0;
  private readonly files: string[] = [];
  /** Pairs of a position in `files` and a row, each plus one so that 0 means none. */
  private places = new Uint32Array(4096);

  add(key: number, { file, row }: Whereabouts): void {
    if (key * 2 >= this.places.length) {
      const grown = new Uint32Array(Math.max(this.places.length * 2, key * 2 + 2));
      grown.set(this.places);
      this.places = grown;
    }
    if (this.files.at(-1) !== file) this.files.push(file);
    this.places[key * 2] = this.files.length;
    this.places[key * 2 + 1] = row === undefined ? 0 : row + 1;
    this.count++;
  }

  has(key: number): boolean {
    return Boolean(this.places[key * 2]);
  }

  whereabouts(key: number): Whereabouts | undefined {
    if (!this.has(key)) return undefined;
    const file = this.files[(this.places[key * 2] ?? 0) - 1] ?? "";
    const row = this.places[key * 2 + 1];
    return { file, row: row ? row - 1 : undefined };
  }
}
