import { PosternError, Type, validated } from "@postern/kernel";
import { messageOf, unlessAborted } from "@postern/protocol";
import type { Verification } from "../types.ts";
import { moveTo, type RunContext } from "./context.ts";
import { RecordReader } from "./records.ts";
import type { Entry } from "./transcript.ts";

const MAX_DETAILS_LENGTH = 64 * 1024;

const Verdict = Type.Object({ passed: Type.Boolean(), message: Type.Optional(Type.String()) });
const ANSWERED: Entry = { type: "stop", stop: { reason: "answered" } };
const LOST = "This process does not have it. To outlive a restart, name it in the agent's `verifiers`.";

/** What follows an answer: the end of the run, or feedback for the model. An answer that cannot be checked fails. */
export async function verify(context: RunContext): Promise<Entry> {
  const { kernel, identity, transcript, verifier, signal } = context;
  if (transcript.settings.verifier === undefined) return ANSWERED;
  await moveTo(context, "verifying");
  const { prompt, response } = transcript;
  const records = await new RecordReader(kernel).read(identity.runId, false);
  const outcome = { ...identity, ...records, prompt, response, signal };
  let verification: Verification;
  try {
    if (verifier === undefined) throw new Error(LOST);
    const given = await unlessAborted(Promise.try(verifier, outcome), signal);
    verification = validated(Verdict, typeof given === "boolean" ? { passed: given } : given, "verification");
  } catch (error) {
    if (signal.aborted || (error instanceof PosternError && error.code === "closed")) throw error;
    return { type: "stop", stop: { reason: "verifier_error", message: `The verifier failed: ${messageOf(error)}` } };
  }
  await kernel.events.emit(identity.runId, "verification", verification);
  const { passed, message, expected, observed } = verification;
  if (passed) return ANSWERED;
  const details = JSON.stringify({ message, expected, observed }).slice(
    0,
    transcript.settings.maxResultBytes ?? MAX_DETAILS_LENGTH,
  );
  const why = details === "{}" ? "" : ` ${details}`;
  return { type: "feedback", feedback: `The outcome failed its check.${why} Put it right, then answer again.` };
}
