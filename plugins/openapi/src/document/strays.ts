// Characters from word processors and web pages, which YAML takes for text where a person sees layout.
import { describeStray } from "@postern/protocol/values";
import { EVENT_SCALAR, type parseEvents, SCALAR_STYLE_PLAIN } from "js-yaml";
import type { Warn } from "./fields.ts";

/** The first character of a line, or the one after its dash or its key's colon, unless it is plain ASCII; or a Ctrl-Z. */
const IN_LAYOUT = /^[ \t]*(?:- ?)?(?:[\w$"'/{}.-]+:)?([^\s!-~]|[^\S \t\r\n])|\cZ/gm;

function describeAt(source: string, offset: number): string | undefined {
  const stray = describeStray(source[offset]);
  return stray && `At line ${source.slice(0, offset).split(/\r\n?|\n/).length}, ${stray}`;
}

/** For a document that does not parse: the first stray, if any. The parser's own line can be far from it. */
export function strayInLayout(source: string): string[] {
  for (const { 0: lead, index } of source.matchAll(IN_LAYOUT)) {
    const found = describeAt(source, index + lead.length - 1);
    if (found !== undefined) return [found];
  }
  return [];
}

/** For one that does. Such a key would be lost without a word, but such a value may be meant. */
export function checkPlainScalars(source: string, events: ReturnType<typeof parseEvents>, warn: Warn): void {
  let warned = false;
  for (const event of events) {
    if (event.type !== EVENT_SCALAR || event.style !== SCALAR_STYLE_PLAIN) continue;
    const { valueStart, valueEnd } = event;
    const text = source.slice(valueStart, valueEnd);
    if (source[valueEnd] === ":") {
      const found = text.charCodeAt(0) > 127 && describeAt(source, valueStart);
      if (found) throw new Error(`${found}, or put the key in straight quotes`);
    } else if (!warned) {
      const lead = /^[‘“](?=\S*[’”]$)|^[\w$]+:\u00a0(?=\S+$)/.exec(text)?.[0];
      if (lead !== undefined)
        warn(`${describeAt(source, valueStart + lead.length - 1)}, unless it is part of the value.`);
      warned = lead !== undefined;
    }
  }
}
