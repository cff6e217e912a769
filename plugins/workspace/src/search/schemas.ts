import { type Static, Type } from "@postern/kernel";
import { closed, pathSchema } from "../paths/schemas.ts";
import { MAX_TEXT_LENGTH } from "./matching-lines.ts";

export const DEFAULT_MAX_RESULTS = 200;
export const DEFAULT_SKIP_FOLDERS = [".git", "node_modules"];
export const MAX_SKIPPED_PATHS = 20;

export const SearchInput = Type.Object(
  {
    glob: Type.Optional(
      Type.String({
        minLength: 1,
        maxLength: 256,
        description: 'A name at any depth ("*.{js,ts}"), or with a slash a path below `path` ("src/**/*.ts").',
      }),
    ),
    text: Type.Optional(
      Type.String({
        minLength: 1,
        maxLength: MAX_TEXT_LENGTH,
        description: "Literal text within one line, not a regular expression.",
      }),
    ),
    path: Type.Optional(pathSchema("The folder or file to search. The root by default.")),
    ignoreCase: Type.Optional(Type.Boolean()),
    skipFolders: Type.Optional(
      Type.Array(Type.String(), {
        maxItems: 100,
        description: `Folder names, ${JSON.stringify(DEFAULT_SKIP_FOLDERS)} by default.`,
      }),
    ),
    maxResults: Type.Optional(
      Type.Integer({ minimum: 1, maximum: 5000, description: `${DEFAULT_MAX_RESULTS} by default.` }),
    ),
  },
  closed,
);
export type SearchInput = Static<typeof SearchInput>;

const Match = Type.Object({
  path: Type.String(),
  line: Type.Optional(Type.Integer({ description: "From 1. Present when text was given." })),
  text: Type.Optional(Type.String({ description: "The line, or the part of a long one around the match." })),
});
export type Match = Static<typeof Match>;

export const SearchOutput = Type.Object({
  matches: Type.Array(Match),
  truncated: Type.Boolean({ description: "There are more matches than maxResults." }),
  skipped: Type.Object(
    { count: Type.Integer(), paths: Type.Array(Type.String(), { description: `The first ${MAX_SKIPPED_PATHS}.` }) },
    { description: "What could not be searched: unreadable, or not UTF-8 text." },
  ),
});
export type SearchOutput = Static<typeof SearchOutput>;
