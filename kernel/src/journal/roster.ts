/**
 * A map for large objects that come and go quickly. When a plain Map rehashes, V8 links the old table, values and
 * all, to the new one, so once one table is old every later value survives the young collections. Here a value sits
 * in a box that is emptied when it is deleted.
 */
export class Roster<Value> {
  readonly #boxes = new Map<string, { value: Value | undefined }>();

  get size(): number {
    return this.#boxes.size;
  }

  get(key: string): Value | undefined {
    return this.#boxes.get(key)?.value;
  }

  set(key: string, value: Value): void {
    const box = this.#boxes.get(key);
    if (box === undefined) this.#boxes.set(key, { value });
    else box.value = value;
  }

  delete(key: string): void {
    const box = this.#boxes.get(key);
    if (box !== undefined) box.value = undefined;
    this.#boxes.delete(key);
  }

  values(): Value[] {
    return Array.from(this.#boxes.values(), ({ value }) => value as Value);
  }
}
