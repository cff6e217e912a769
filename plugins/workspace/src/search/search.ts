import { lstat } from "node:fs/promises";
import { basename } from "node:path";
import type { PluginContext } from "@postern/kernel";
import { refusal } from "../errors.ts";
import { requireFile, textChunks } from "../files/contents.ts";
import type { Confinement, Place } from "../paths/confinement.ts";
import type { Roots } from "../paths/roots.ts";
import { matchingLines } from "./matching-lines.ts";
import { pathFilter } from "./path-filter.ts";
import {
  DEFAULT_MAX_RESULTS,
  DEFAULT_SKIP_FOLDERS,
  MAX_SKIPPED_PATHS,
  type Match,
  SearchInput,
  SearchOutput,
} from "./schemas.ts";
import { filesBelow, type Walk } from "./walk.ts";

/** Enough to keep Node's file threads busy. */
const FILES_AT_ONCE = 8;

export function registerSearch(ctx: PluginContext, roots: Roots): void {
  ctx.tool({
    name: "file_search",
    description: "Find files by a glob, lines by their text, or both. With neither, list every file.",
    input: SearchInput,
    output: SearchOutput,
    effect: "read",
    dependsOn: roots.rootOf,
    execute: (input, call) =>
      roots.at(call, input.path ?? ".", "read", (start, confinement) => search(start, confinement, input, call.signal)),
  });
}

export async function search(
  start: Place,
  confinement: Confinement,
  input: SearchInput,
  signal: AbortSignal,
): Promise<SearchOutput> {
  const { glob, text, ignoreCase = false, maxResults = DEFAULT_MAX_RESULTS } = input;
  if (text?.includes("\n")) throw refusal("text cannot span lines. Search for one of them.");

  const matches: Match[] = [];
  const skipped: SearchOutput["skipped"] = { count: 0, paths: [] };

  function skip({ path }: Place): void {
    skipped.count += 1;
    if (skipped.paths.length < MAX_SKIPPED_PATHS) skipped.paths.push(path);
  }

  /** Never rejects, because a scan that is started ahead may never be awaited. */
  async function scan(file: Place): Promise<{ file: Place; found: Match[]; failed: boolean }> {
    const { path } = file;
    if (text === undefined) return { file, found: [{ path }], failed: false };
    const found: Match[] = [];
    try {
      for await (const match of matchingLines(textChunks(file, "utf-8", scanning), text, ignoreCase)) {
        if (found.push({ path, ...match }) + matches.length > maxResults) break;
      }
      return { file, found, failed: false };
    } catch {
      return { file, found, failed: true };
    }
  }

  const files = await candidates(start, {
    confinement,
    skipFolders: new Set(input.skipFolders ?? DEFAULT_SKIP_FOLDERS),
    accepts: glob === undefined ? () => true : await pathFilter(glob, ignoreCase),
    onUnreadable: skip,
    signal,
  });
  const finished = new AbortController();
  const scanning = AbortSignal.any([signal, finished.signal]);
  try {
    for await (const { file, found, failed } of mapAhead(files, text === undefined ? 1 : FILES_AT_ONCE, scan)) {
      signal.throwIfAborted();
      if (failed) skip(file);
      if (matches.push(...found) > maxResults) break;
    }
  } finally {
    finished.abort();
  }
  return { matches: matches.slice(0, maxResults), truncated: matches.length > maxResults, skipped };
}

async function candidates(start: Place, walk: Walk): Promise<AsyncIterable<Place> | Place[]> {
  const stats = await lstat(start.real);
  if (stats.isDirectory()) return filesBelow(start, walk);
  requireFile(start, stats);
  return walk.accepts(basename(start.path)) ? [start] : [];
}

/** Maps up to `width` items at once, and gives the results in order. */
async function* mapAhead<Item, Result>(
  items: AsyncIterable<Item> | Item[],
  width: number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const running: Promise<Result>[] = [];
  for await (const item of items) {
    const oldest = running.push(map(item)) >= width ? running.shift() : undefined;
    if (oldest) yield oldest;
  }
  yield* running;
}
