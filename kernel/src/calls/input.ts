// From a script's raw arguments to the input that is approved and run: map, transform, validate, freeze.
import {
  freezeDeep,
  isUnserializable,
  type Json,
  messageOf,
  normalize,
  PosternError,
  parseUntrusted,
} from "@postern/protocol";
import { DESCRIBE_ROUTE, MAPPED, SEARCH_ROUTE, VIA, YIELD_ROUTE } from "@postern/sandbox";
import { reaches } from "../catalog/catalog.ts";
import { findMethod } from "../catalog/scope.ts";
import type { Tool } from "../catalog/tool.ts";
import type { CallIdentity, CallInfo } from "../catalog/types.ts";
import type { View } from "../catalog/views.ts";
import type { Core } from "../core.ts";
import type { CallState } from "../journal/state.ts";
import { inTime } from "../plugins/hooks.ts";
import { exceedsBytes } from "../schemas/json.ts";

const MAX_ARGUMENTS = 65_536;

export interface Input {
  value: Json;
  text: string;
}

export function isBuiltIn(route: string): boolean {
  return route === SEARCH_ROUTE || route === DESCRIBE_ROUTE || route === YIELD_ROUTE;
}

const ROUTE_END = new RegExp(`[${MAPPED}${VIA}]`);

export function toolNameOf(route: string): string {
  const end = route.search(ROUTE_END);
  return end === -1 ? route : route.slice(0, end);
}

/** False if the call came through a namespace that does not reach this tool, as when the name has changed hands. */
export function routeReaches({ catalog }: Core, route: string, tool: Tool): boolean {
  if (route[tool.name.length] !== VIA) return true;
  const namespace = catalog.namespaces.get(route.slice(tool.name.length + 1));
  return namespace !== undefined && reaches(namespace, tool);
}

export function callInfo(identity: CallIdentity, { handle }: Tool, input: unknown): CallInfo {
  const { principal, sessionId, runId, executionId, callId } = identity;
  const { name: tool, plugin, effect } = handle;
  return Object.freeze({ principal, sessionId, runId, executionId, callId, tool, plugin, effect, input });
}

/** Whether `resolveInput` has anything to do. */
export function needsResolving(core: Core, { route }: CallState): boolean {
  return route.includes(MAPPED) || core.hooks.lists.transformInput.length > 0;
}

export async function resolveInput(
  core: Core,
  view: View,
  tool: Tool,
  call: CallState,
  identity: CallIdentity,
): Promise<Input> {
  let value = rawInput(core, call).value as unknown;
  if (call.route.includes(MAPPED)) value = mapArguments(view, tool, call.route, value as Record<string, Json>);
  for (const { plugin, run } of core.hooks.lists.transformInput) {
    try {
      value = (await inTime(run(callInfo(identity, tool, value)), core.limits.hookTimeoutMs)) ?? value;
    } catch (error) {
      throw new PosternError("plugin_error", `Plugin "${plugin}" could not transform the input: ${messageOf(error)}`);
    }
  }
  // Parsing it again makes a copy that no mapper or hook has a hold on.
  const text = JSON.stringify(normalize(value ?? {}, "input"));
  return { value: JSON.parse(assertSize(core, text, "input")), text };
}

export function rawInput(core: Core, { args }: CallState): Input {
  return { value: parseUntrusted(assertSize(core, args, "input"), "input"), text: args };
}

export function validateInput(tool: Tool, { value }: Input, route: string, view: View | undefined): void {
  const problem = tool.inputCheck?.problem(value, "input");
  if (problem === undefined) return void freezeDeep(value);
  // A script that passed positional arguments never saw the input that the message is about.
  const callee = route.slice(tool.name.length + MAPPED.length);
  const method = route.includes(MAPPED) && view ? findMethod(view.scopes, callee) : undefined;
  const usage = method?.options.parameters
    ? ` Call it as ${callee}(${Object.keys(method.options.parameters).join(", ")}).`
    : "";
  throw new PosternError("invalid_input", `Invalid input for ${tool.name}: ${problem}.${usage}`);
}

export async function runOwnCheck(core: Core, { definition }: Tool, call: CallInfo): Promise<void> {
  try {
    await inTime(definition.check?.(call.input, call), core.limits.hookTimeoutMs);
  } catch (error) {
    throw new PosternError("invalid_input", `Invalid input for ${call.tool}: ${messageOf(error)}`);
  }
}

export async function parsedOutput({ name, parseOutput }: Tool, returned: unknown): Promise<unknown> {
  try {
    return await parseOutput?.(returned);
  } catch (error) {
    throw new PosternError("invalid_output", `Invalid output from ${name}: ${messageOf(error)}`);
  }
}

export function checkedOutput(tool: Tool, returned: unknown): Json {
  const value = jsonOutput(tool, returned);
  const problem = tool.outputCheck?.problem(value, "output");
  if (problem !== undefined) throw new PosternError("invalid_output", `Invalid output from ${tool.name}: ${problem}.`);
  return value;
}

export function jsonOutput(tool: Tool, returned: unknown): Json {
  try {
    return normalize(returned, "output");
  } catch (error) {
    const code = isUnserializable(error) ? error.code : "invalid_output";
    throw new PosternError(code, `${tool.name} returned what cannot be sent: ${messageOf(error)}`);
  }
}

export function assertSize({ limits }: Core, text: string, what: string, bytes?: number): string {
  if (bytes === undefined ? !exceedsBytes(text, limits.maxValueBytes) : bytes <= limits.maxValueBytes) return text;
  throw new PosternError(
    "limit_exceeded",
    `The call's ${what} is larger than ${limits.maxValueBytes} bytes (maxValueBytes).`,
  );
}

function mapArguments(view: View, tool: Tool, route: string, byPosition: Record<string, Json>): unknown {
  const callee = route.slice(tool.name.length + MAPPED.length);
  const method = findMethod(view.scopes, callee);
  if (method?.tool !== tool || method.mapper === undefined) {
    throw new PosternError("not_found", `${callee} is no longer available.`);
  }
  const length = Number(Object.keys(byPosition).at(-1) ?? -1) + 1;
  try {
    if (length > MAX_ARGUMENTS) throw new Error(`there are more than ${MAX_ARGUMENTS}.`);
    return method.mapper(Array.from({ length }, (_, index) => byPosition[index]));
  } catch (error) {
    throw new PosternError("invalid_input", `Invalid arguments for ${callee}: ${messageOf(error)}`);
  }
}
