import { isAbsolute, join, posix, relative, sep } from "node:path";
import { pathError, refusal } from "../errors.ts";
import { fold, type NameRule, PRIVATE } from "./protection.ts";
import { realLocation } from "./real-location.ts";

/** Somewhere that a tool may go. It need not exist. */
export interface Place {
  /** From the root, as the script spelled it: the only form to show in results and errors. */
  readonly path: string;
  /** Absolute and free of links: the only form to give to the file system. */
  readonly real: string;
}

/** Decides where one call may go. */
export class Confinement {
  readonly #root: string;
  readonly #privatePrefixes: readonly string[];
  readonly #nameRule: NameRule;

  /** `root` and `privatePaths` are real paths. */
  constructor(root: string, privatePaths: readonly string[], nameRule: NameRule) {
    this.#root = asPrefix(root);
    this.#privatePrefixes = privatePaths.map((path) => fold(asPrefix(path)));
    this.#nameRule = nameRule;
  }

  /** Throws unless both the path as spelled and the place that it leads to are open to this access. */
  async resolve(input: string, access: "read" | "write"): Promise<Place> {
    if (input.includes("\0")) throw refusal("A path cannot hold a NUL byte.");
    if (isAbsolute(input)) throw refusal('Absolute paths are refused. Give one from the root, such as "src/a.ts".');
    const path = posix.normalize(input).replace(/\/$/, "");
    if (path === ".." || path.startsWith("../")) throw pathError(input, "is outside the workspace");
    this.#checkNames(path, access, path);

    const real = await realLocation(join(this.#root, path));
    if (!asPrefix(real).startsWith(this.#root)) throw pathError(path, "leads outside the workspace, through a link");
    if (this.#isPrivate(real)) throw pathError(path, PRIVATE);
    this.#checkNames(relative(this.#root, real), access, path);
    return { path, real };
  }

  /** An entry of a resolved folder, or undefined if it is protected. If it is a link, it must not be followed. */
  entry(folder: Place, name: string): Place | undefined {
    const path = folder.path === "." ? name : `${folder.path}/${name}`;
    const real = asPrefix(folder.real) + name;
    const realPath = real.slice(this.#root.length);
    const hidden =
      this.#isPrivate(real) || this.#nameRule(path, "read") || (realPath !== path && this.#nameRule(realPath, "read"));
    return hidden ? undefined : { path, real };
  }

  #isPrivate(real: string): boolean {
    const folded = fold(asPrefix(real));
    return this.#privatePrefixes.some((prefix) => folded.startsWith(prefix));
  }

  #checkNames(path: string, access: "read" | "write", shownPath: string): void {
    let ancestor = "";
    for (const name of path.split(sep)) {
      ancestor = ancestor === "" ? name : `${ancestor}/${name}`;
      const problem = name === "." || name === "" ? undefined : this.#nameRule(ancestor, access);
      if (problem) throw pathError(shownPath, problem);
    }
  }
}

/** With the separator, `/srv/app` is no prefix of `/srv/app-secrets`. */
function asPrefix(path: string): string {
  return path.endsWith(sep) ? path : path + sep;
}
