import { escapeLine } from "@postern/protocol";
import type { VNode } from "preact";
import { request } from "../link/requests.ts";
import { useAction } from "../parts/action.ts";
import { Icon } from "../parts/icon.tsx";
import type { EventOf } from "./model.ts";

const KEPT_HERE = /^(artifact:|\/files\/)/;
const RELEASE_AFTER_MS = 60_000;

/** A web address opens in a new tab, and a kept file is saved. Any other URI is only shown. */
export function Artifact({ artifact }: { artifact: EventOf<"artifact">["payload"] }): VNode {
  const { name, uri = "", mimeType } = artifact;
  const [busy, act] = useAction();
  const url = URL.parse(uri);
  const label = (icon: "file" | "link", note: string | undefined): VNode => (
    <>
      <Icon name={icon} />
      <strong>{escapeLine(name)}</strong>
      <small>{escapeLine(note ?? "")}</small>
    </>
  );
  if (url?.protocol === "https:" || url?.protocol === "http:") {
    return (
      <a class="artifact" href={url.href} target="_blank" rel="noopener noreferrer">
        {label("link", url.host)}
      </a>
    );
  }
  if (!KEPT_HERE.test(uri)) return <p class="artifact">{label("file", uri || mimeType)}</p>;
  return (
    <button type="button" class="artifact" disabled={busy} onClick={() => act(() => save(name, uri))}>
      {label("file", mimeType)}
    </button>
  );
}

async function save(name: string, uri: string): Promise<void> {
  const bytes = Uint8Array.fromBase64(await request("artifact", { uri }));
  // Under its own type, a file of HTML could be opened as a page of this origin.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_AFTER_MS);
}
