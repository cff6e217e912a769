import { PosternError } from "@postern/kernel";

/** Routes by path. One that ends in `*` is a prefix, and the longest match wins. */
export class Routes<Entry extends { path: string }> {
  readonly #byPath = new Map<string, Entry>();

  add(entry: Entry): () => void {
    const { path } = entry;
    if (!path.startsWith("/")) throw new PosternError("invalid_plugin", `The route "${path}" must begin with "/".`);
    if (this.#byPath.has(path)) throw new PosternError("invalid_plugin", `The gateway has a route "${path}" already.`);
    this.#byPath.set(path, entry);
    return () => void (this.#byPath.get(path) === entry && this.#byPath.delete(path));
  }

  find(pathname: string): Entry | undefined {
    const prefixed = (): Entry[] =>
      [...this.#byPath.values()].filter(({ path }) => path.endsWith("*") && pathname.startsWith(path.slice(0, -1)));
    return this.#byPath.get(pathname) ?? prefixed().sort((a, b) => b.path.length - a.path.length)[0];
  }
}
