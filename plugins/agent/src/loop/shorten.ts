import { fit, type Json, jsonBytes } from "@postern/protocol";

type Fields = Record<string, Json>;

/**
 * `fit` for what the model is told of a call. The kernel ends a failure's message, and a cut result's output, with a
 * line that says how to go on. That line is kept, if it takes no more than half of the room.
 */
export function shorten(result: Json, maxBytes: number): Json {
  const plain = fit(result, maxBytes);
  if (plain === result || typeof result !== "object" || result === null) return plain;
  const { status, truncated, output, error } = result as Fields;
  const message = (error as Fields | null | undefined)?.message;
  let advice: Json | undefined;
  if (status === "failed" && typeof message === "string") advice = message.slice(message.lastIndexOf("\n") + 1);
  else if (status === "completed" && truncated === true && Array.isArray(output)) advice = output.at(-1);
  // What has been shortened before has the line as a small field, which `fit` keeps.
  if (advice === undefined || "advice" in result || JSON.stringify(plain).includes(JSON.stringify(advice).slice(1)))
    return plain;
  const adviceBytes = jsonBytes({ advice }, maxBytes);
  return adviceBytes > maxBytes / 2 ? plain : { ...(fit(result, maxBytes - adviceBytes) as Fields), advice };
}
