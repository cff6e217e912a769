import type { Api, Listeners } from "@postern/agent";

/** What one run sent, and whether the model was denied any of it. */
export interface Recording {
  readonly listeners: Listeners;
  readonly bodies: string[];
  readonly warnings: Set<string>;
  api?: Api;
}

export function startRecording(): Recording {
  let earlier: string[] = [];
  const recording: Recording = {
    bodies: [],
    warnings: new Set(),
    listeners: {
      onRequest({ api, body }) {
        recording.api = api;
        recording.bodies.push(JSON.stringify(body));
        const history = ((body.input ?? body.messages) as unknown[]).map((item) => JSON.stringify(item));
        if (earlier.some((item, index) => item !== history[index])) {
          recording.warnings.add("the history was shortened to fit the context window");
        }
        earlier = history;
      },
    },
  };
  return recording;
}
