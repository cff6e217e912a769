import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openApi, reply } from "../../plugins/openapi/src/api.test-support.ts";
import { parseText } from "../../plugins/openapi/src/document/parse.ts";
import { expectToCompile, sample } from "./schemas.ts";

const folder = join(import.meta.dirname, "../../../shared/data/openapi");
const METHODS = ["get", "head", "post", "put", "patch", "delete", "options", "trace"];

test.each(readdirSync(folder))(
  "every operation of %s registers, is callable from a script, and compiles",
  async (name) => {
    const file = join(folder, name);
    const { paths } = parseText(readFileSync(file, "utf8"), () => {});
    const routes = Object.entries(paths).flatMap(([path, item]) =>
      METHODS.filter((method) => method in item).map((method) => `${method.toUpperCase()} ${path}`),
    );
    const api = await openApi(file, { respond: (response, { method, url }) => reply(response, 200, [method, url]) });
    expect(api.warnings).toEqual([]);
    const { tools, declarations } = await api.kernel.describe();
    const routeOf = ({ description }) => description.split("\n").at(-1);
    expect(tools.map(routeOf).sort()).toEqual(routes.sort());

    for (const tool of tools) {
      const [method, path] = routeOf(tool).split(" ");
      const url = new RegExp(
        `^/v1${path
          .split(/\{.*?\}/)
          .map(RegExp.escape)
          .join("[^/?]+")}($|[?&])`,
      );
      const answer = await api.evaluate(`${tool.methods[0]}(${JSON.stringify(sample(tool.input))})`);
      expect.soft(answer, tool.name).toEqual([method, expect.stringMatching(url)]);
      expect(tool.effect).toBe(method === "GET" ? "read" : "write");
    }
    expect(api.seen).toHaveLength(routes.length);
    expectToCompile(declarations);
  },
  120_000,
);
