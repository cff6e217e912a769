import { homedir } from "node:os";
import { basename, sep } from "node:path";

const REFERENCE = /\$\{(?:([a-zA-Z]+):(?!-))?([\w./-]+?)(?::-([^}]*))?\}/g;

/** Fills in the `${...}` references of one server's entry. What a variable holds is not expanded again. */
export class Variables {
  /** The values that were taken from the environment. */
  readonly used = new Set<string>();
  readonly #builtIn: Map<string, string>;
  #environment: Map<string, string | undefined> = new Map(Object.entries(process.env));

  constructor(workspaceFolder: string) {
    this.#builtIn = new Map([
      ["workspaceFolder", workspaceFolder],
      ["workspaceRoot", workspaceFolder],
      ["workspaceFolderBasename", basename(workspaceFolder)],
      ["userHome", homedir()],
      ["pathSeparator", sep],
      ["/", sep],
    ]);
  }

  /** These win over the host's environment. */
  define(variables: Record<string, string | undefined>): void {
    this.#environment = new Map([...this.#environment, ...Object.entries(variables)]);
  }

  /** Throws if a reference has no value. `field` names the place for that message. */
  expand(text: string, field: string): string {
    return text.replace(REFERENCE, (whole, kind: string | undefined, name: string, fallback: string | undefined) => {
      if (kind !== undefined && kind !== "env") {
        const advice = `Put the value in an environment variable, and write \${env:NAME}.`;
        throw new Error(`${field} uses \${${kind}:${name}}, which only an editor can fill in. ${advice}`);
      }
      const builtIn = kind === undefined ? this.#builtIn.get(name) : undefined;
      if (builtIn !== undefined) return builtIn;
      if (!/^[A-Za-z_]\w*$/.test(name)) return whole;
      const value = this.#environment.get(name);
      if (!value && fallback !== undefined) return fallback;
      if (value === undefined) {
        const advice = `Set it, or give a default as in \${${name}:-default}.`;
        throw new Error(`${field} uses the environment variable ${name}, which is not set. ${advice}`);
      }
      this.used.add(value);
      return value;
    });
  }
}
