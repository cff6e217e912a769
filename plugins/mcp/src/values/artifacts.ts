import { randomUUID } from "node:crypto";
import { type PluginContext, PosternError, type ToolCall, type ToolHandle, Type } from "@postern/kernel";
import { messageOf } from "@postern/protocol";

const SCHEME = "artifact:";
/** Bytes are stored in pieces, because a stored value may not pass `maxValueBytes`. */
const PIECE_BYTES = 512 * 1024;

/** What a script gets in place of an image or a file. The `artifact` event has the same fields. */
export interface ArtifactReference {
  /** `image`, `audio` or `file`. */
  type: string;
  name: string;
  mimeType: string;
  size: number;
  uri: string;
  /** The server's own URI for a file. */
  source?: string | undefined;
}

export interface Artifact extends ArtifactReference {
  data: Buffer;
}

/** Each that is given must be that of the call that made the artifact. */
export interface Owner {
  principal?: string | undefined;
  sessionId?: string | undefined;
}

export type Keep = (content: Pick<Artifact, "type" | "mimeType" | "data" | "source">) => Promise<ArtifactReference>;

interface Stored extends Owner {
  reference: ArtifactReference;
}

/** The images and files that servers returned. Each is kept as long as its run is. */
export class Artifacts {
  readonly #ctx: PluginContext;

  constructor(ctx: PluginContext) {
    this.#ctx = ctx;
  }

  /** `label` names the artifacts that have no name of their own. */
  keeperFor(call: ToolCall, label: string): Keep {
    const { principal, sessionId, runId } = call;
    let count = 0;
    return async ({ type, mimeType, data, source }) => {
      const extension = /^\w+\/(\w+)(\+|;|$)/.exec(mimeType)?.[1] ?? "bin";
      const name = fileName(
        source
          ?.replace(/[?#].*/s, "")
          .split("/")
          .at(-1) || `${label}-${++count}.${extension}`,
      );
      const reference = { type, name, mimeType, size: data.length, uri: SCHEME + randomUUID(), source };
      const { storage } = this.#ctx;
      try {
        await Promise.all([
          ...piecesOf(reference).map(({ key, at }) =>
            storage.set(key, data.toString("base64", at, at + PIECE_BYTES), { runId }),
          ),
          storage.set(reference.uri, { principal, sessionId, reference } satisfies Stored, { runId }),
        ]);
      } catch (error) {
        // A plain error would say that a write did not happen.
        const problem = `The server answered, but ${name} could not be kept: ${messageOf(error)}`;
        throw new PosternError("outcome_unknown", problem);
      }
      call.emit("artifact", reference);
      return reference;
    };
  }

  /** Throws `not_found`, also for another owner's artifact. */
  async read(uri: string, owner: Owner = {}): Promise<Artifact> {
    const { storage } = this.#ctx;
    const stored = (uri.startsWith(SCHEME) ? await storage.get(uri) : undefined) as Stored | undefined;
    const isForeign = (key: keyof Owner): boolean => owner[key] !== undefined && owner[key] !== stored?.[key];
    if (stored === undefined || isForeign("principal") || isForeign("sessionId")) {
      throw new PosternError("not_found", `There is no artifact ${JSON.stringify(uri.slice(0, 100))}.`);
    }
    const pieces = await Promise.all(piecesOf(stored.reference).map(({ key }) => storage.get(key)));
    return { ...stored.reference, data: Buffer.concat(pieces.map((piece) => Buffer.from(piece as string, "base64"))) };
  }

  registerTool(): ToolHandle {
    return this.#ctx.tool({
      name: "mcp_read_artifact",
      description: "Get the bytes, as base64, of an image or file that an MCP tool returned, to pass to another tool.",
      effect: "read",
      input: Type.Object({ uri: Type.String() }),
      output: Type.Object({ name: Type.String(), mimeType: Type.String(), data: Type.String() }),
      execute: async ({ uri }, call) => {
        const { name, mimeType, data } = await this.read(uri, call);
        return { name, mimeType, data: data.toString("base64") };
      },
    });
  }
}

function piecesOf({ uri, size }: ArtifactReference): { key: string; at: number }[] {
  return Array.from({ length: Math.ceil(size / PIECE_BYTES) }, (_, n) => ({ key: `${n}:${uri}`, at: n * PIECE_BYTES }));
}

/** Safe for a host to save under, whatever the server sent. */
function fileName(wish: string): string {
  return wish.slice(-100).replace(/[^\p{L}\p{N}._-]+|^\.+/gu, "_");
}
